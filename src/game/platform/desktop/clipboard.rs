//! The system's clipboard, and the keys that ask for it.

use std::sync::Mutex;

use arboard::{Clipboard, Error};
use bevy_egui::egui::Key;

use crate::game::platform::events::{PlatformError, PlatformEvent, send};

/// Puts text on the clipboard, and says whether it was taken.
pub fn copy_text(text: String) {
    // On X11 the text is on offer only for as long as its `Clipboard` lives.
    static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
    let taken = Clipboard::new().and_then(|mut clipboard| {
        clipboard.set_text(&text)?;
        *OWNER.lock().expect("storing cannot panic") = Some(clipboard);
        Ok(())
    });
    send(PlatformEvent::Copied { text, is_taken: taken.is_ok() });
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

/// Pastes without a key.
pub fn read_clipboard() {
    send(paste());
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
