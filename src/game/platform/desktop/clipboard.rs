//! The system's clipboard, and the keys that ask for it.

use std::sync::Mutex;

use arboard::{Clipboard, Error};
use bevy_egui::egui::Key;

use crate::game::platform::events::{PlatformError, PlatformEvent, send};

/// Puts text on the clipboard.
pub fn copy_text(text: &str) {
    // On X11 the text is on offer only for as long as its `Clipboard` lives.
    static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
    match Clipboard::new().and_then(|mut clipboard| clipboard.set_text(text).map(|()| clipboard)) {
        Ok(clipboard) => *OWNER.lock().expect("storing cannot panic") = Some(clipboard),
        Err(error) => send(failure(&error)),
    }
}

/// What Ctrl and this key ask of the clipboard.
pub fn clipboard_key(key: Key) -> Option<PlatformEvent> {
    match key {
        Key::C => Some(PlatformEvent::Copy),
        Key::X => Some(PlatformEvent::Cut),
        Key::V => Some(paste()),
        _ => None,
    }
}

fn paste() -> PlatformEvent {
    let text = Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.map_or_else(|error| failure(&error), PlatformEvent::Paste)
}

fn failure(error: &Error) -> PlatformEvent {
    PlatformEvent::Failed(match error {
        Error::ContentNotAvailable => PlatformError::NothingToPaste,
        other => PlatformError::Clipboard { cause: other.to_string() },
    })
}
