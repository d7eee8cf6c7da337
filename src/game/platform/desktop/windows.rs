//! Logging off and shutting down on Windows.
//!
//! Windows tells each window that the session is ending, and ends the program as soon as it has
//! answered. winit passes nothing on, so there is no last frame.

#![allow(unsafe_code)]

use vivarium_library::Folder;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::closing::rescue;

/// Call this on the thread that made the window.
pub fn rescue_at_log_off(window: &Window) {
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
        // SAFETY: the window is open and of this thread, and the procedure uses no data of its own.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_message), 0, 0) };
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    is_ending: WPARAM,
    detail: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    if message == WM_ENDSESSION && is_ending != 0 {
        rescue(&Folder::home());
    }
    // SAFETY: the arguments are those that Windows gave.
    unsafe { DefSubclassProc(window, message, is_ending, detail) }
}
