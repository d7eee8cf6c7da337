//! The platform on Linux, macOS and Windows.

mod clipboard;
mod closing;
mod files;
mod fonts;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod mixer;
mod programs;
mod screen_reader;
#[cfg_attr(target_os = "linux", path = "pulse_audio.rs")]
mod speaker;
mod timer;
#[cfg(windows)]
mod windows;

use std::sync::Arc;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{WindowCreated, WindowFocused, WindowMode};
use bevy::winit::WINIT_WINDOWS;
use bevy_egui::egui::os::OperatingSystem;
pub use clipboard::{clipboard_key, copy_text, read_clipboard};
pub use closing::keep_if_closed;
pub use files::{open_path, pick_file, pick_folder, save_file};
pub use fonts::system_fonts;
pub use launch::{launch_input, prepare};
pub use mixer::play;
pub use programs::{PYTHON, PYTHON_IN_VENV, program};
pub use timer::wake_after;
use vivarium_library::{Folder, Storage};
use vivarium_runtime::script::Prompt;
use winit::window::Icon;

use super::events::{PlatformError, PlatformEvent, send};

/// Whether the game runs in a browser.
pub const IS_WEB: bool = false;
/// Whether the game can end without a last frame, and so needs [`keep_if_closed`].
pub const MAY_CLOSE_UNANNOUNCED: bool = cfg!(any(target_os = "macos", windows));
/// The memory limit until the player sets one.
pub const DEFAULT_MEMORY_MIB: u64 = 2048;
pub const SMALLEST_WINDOW: WindowResizeConstraints = WindowResizeConstraints {
    min_width: 320.0,
    min_height: 320.0,
    max_width: f32::INFINITY,
    max_height: f32::INFINITY,
};

pub fn plugin(app: &mut App) {
    closing::catch_signals();
    app.add_plugins(screen_reader::plugin);
    app.insert_resource(closing::RescueOnDrop(MAY_CLOSE_UNANNOUNCED.then(storage)))
        .add_systems(
            First,
            (files::open_dropped, set_up_window, note_focus, closing::exit_on_signal),
        )
        .add_systems(Last, closing::call_off_rescue.run_if(on_message::<AppExit>));
}

/// Bevy's plugins.
pub fn engine_plugins() -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        .build()
        // Rendering a frame beside the next one would show every input a frame later.
        .disable::<PipelinedRenderingPlugin>()
        // It does not wake an idle game.
        .disable::<TerminalCtrlCHandlerPlugin>();
    #[cfg(target_os = "linux")]
    let plugins = plugins
        .disable::<bevy::render::RenderPlugin>()
        .add_after::<bevy::render::RenderPlugin>(linux::Renderer);
    plugins
}

/// The player's store.
pub fn storage() -> Arc<dyn Storage> {
    Arc::new(Folder::home())
}

/// The system, which decides between Ctrl and Cmd.
pub fn operating_system() -> OperatingSystem {
    OperatingSystem::from_target_os()
}

/// Says whether a text field has the keyboard. A window learns that from egui.
pub fn set_typing(_is_typing: bool) {}

const CONTROLS_FILE: &str = "VIVARIUM_CONTROLS";

/// Whether a test has asked where the controls are.
pub fn are_controls_wanted() -> bool {
    std::env::var_os(CONTROLS_FILE).is_some()
}

/// Tells that test.
pub fn report_controls(lines: &str) {
    std::env::var_os(CONTROLS_FILE).and_then(|path| std::fs::write(path, lines).ok());
}

/// The address that share links start with, where the platform knows one.
pub fn link_base() -> Option<String> {
    None
}

/// Whether the system is known to ask for less motion.
pub fn prefers_reduced_motion() -> bool {
    false
}

/// Answers a script's request for a path, or for the clipboard's text.
pub fn answer(prompt: Prompt) {
    std::thread::spawn(move || {
        let answer = match &prompt {
            Prompt::Path { title, initial, is_for_saving, is_folder } => {
                files::pick_path(title, initial, *is_for_saving, *is_folder)
            }
            _ => clipboard::text(),
        };
        send(PlatformEvent::Answer(prompt, answer));
    });
}

/// Shows a web page.
pub fn browse(address: &str) {
    if open::that_detached(address).is_err() {
        send(PlatformEvent::Failed(PlatformError::NoBrowser { address: address.to_owned() }));
    }
}

/// Enters or leaves full screen.
pub fn toggle_full_screen(window: &mut Window) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

/// The player may be back from another window of the game.
fn note_focus(mut changes: MessageReader<WindowFocused>) {
    if changes.read().last().is_some_and(|change| change.focused) {
        send(PlatformEvent::StoreChanged);
    }
}

fn set_up_window(mut created: MessageReader<WindowCreated>, _on_main_thread: NonSendMarker) {
    for created in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(created.window) {
                window.set_window_icon(glider_icon());
                #[cfg(windows)]
                self::windows::rescue_at_log_off(window);
            }
        });
    }
}

fn glider_icon() -> Option<Icon> {
    const SIDE: u32 = 64;
    const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let cell = |pixel: u32| pixel.checked_sub(6).filter(|at| at % 18 < 16).map(|at| at / 18);
    let colour = |index: u32| match cell(index % SIDE).zip(cell(index / SIDE)) {
        Some(cell) if GLIDER.contains(&cell) => [0x5e, 0xea, 0xb4, 0xff],
        _ => [0x0e, 0x13, 0x1a, 0xff],
    };
    Icon::from_rgba((0..SIDE * SIDE).flat_map(colour).collect(), SIDE, SIDE).ok()
}
