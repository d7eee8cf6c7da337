//! A page cannot read the system's fonts.

use crate::game::platform::font::Font;

/// Finds none.
pub fn system_fonts(_letters: Vec<char>, _in_use: &[Font]) -> Vec<Font> {
    Vec::new()
}
