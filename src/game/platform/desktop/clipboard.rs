//! The system's clipboard, and the keys that ask for it.

use std::sync::Mutex;

use arboard::{Clipboard, Error};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::super::{PlatformError, PlatformEvent, send};

/// Puts text on the clipboard.
pub fn copy_text(text: &str) {
    // On X11 the text is on offer only for as long as its `Clipboard` lives.
    static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
    match Clipboard::new().and_then(|mut clipboard| clipboard.set_text(text).map(|()| clipboard)) {
        Ok(clipboard) => *OWNER.lock().expect("storing cannot panic") = Some(clipboard),
        Err(error) => send(failure(&error)),
    }
}

/// Follows the keys in order, since a whole shortcut can come and go within one slow frame.
pub fn watch_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: Local<ButtonInput<Key>>,
) {
    for key in keys.read() {
        if !key.state.is_pressed() {
            held.reset(key.logical_key.clone());
        } else if matches!(key.logical_key, Key::Control | Key::Super | Key::Shift | Key::Alt) {
            held.press(key.logical_key.clone());
        } else if held.any_pressed([Key::Control, Key::Super])
            && !held.any_pressed([Key::Shift, Key::Alt])
            && !key.repeat
        {
            match letter(key) {
                Some(KeyCode::KeyC) => send(PlatformEvent::Copy),
                Some(KeyCode::KeyX) => send(PlatformEvent::Cut),
                // The program that owns the clipboard may be slow to answer.
                Some(KeyCode::KeyV) => drop(std::thread::spawn(|| send(paste()))),
                _ => {}
            }
        }
    }
    if focus_lost.read().count() > 0 {
        held.reset_all();
    }
}

/// The letter printed on the key or, on a keyboard without Latin letters, its place.
fn letter(key: &KeyboardInput) -> Option<KeyCode> {
    let Key::Character(text) = &key.logical_key else { return None };
    match text.as_str() {
        "c" | "C" => Some(KeyCode::KeyC),
        "x" | "X" => Some(KeyCode::KeyX),
        "v" | "V" => Some(KeyCode::KeyV),
        other => (!other.is_ascii()).then_some(key.key_code),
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
