//! The system's clipboard, and the keys that ask for it.

use std::sync::Mutex;

use arboard::{Clipboard, Error, ImageData};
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

/// The text on the clipboard, if it has any.
pub fn text() -> Option<String> {
    Clipboard::new().ok()?.get_text().ok()
}

fn paste() -> PlatformEvent {
    let pasted = Clipboard::new().and_then(|mut clipboard| match clipboard.get_text() {
        // Some programs answer a request for text with their picture, which is another error.
        Err(error) => as_file(&clipboard.get_image().or(Err(error))?),
        text => text.map(PlatformEvent::Paste),
    });
    pasted.unwrap_or_else(|error| failure(&error))
}

/// A picture arrives as a PNG, as it does in a browser.
fn as_file(image: &ImageData) -> Result<PlatformEvent, Error> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    let written = encoder.write_header().and_then(|mut it| it.write_image_data(&image.bytes));
    written.or(Err(Error::ConversionFailure))?;
    Ok(PlatformEvent::File { name: String::new(), bytes, path: None })
}

fn failure(error: &Error) -> PlatformEvent {
    PlatformEvent::Failed(match error {
        Error::ContentNotAvailable => PlatformError::NothingToPaste,
        other => PlatformError::Clipboard { cause: other.to_string() },
    })
}
