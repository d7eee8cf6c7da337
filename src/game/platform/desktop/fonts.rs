//! Finds installed fonts by the letters that they can draw.

use std::cmp::Reverse;

use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use crate::game::platform::font::Font;

/// A font for East Asian text takes some 20 MB.
const MOST_IN_USE: usize = 8;
/// Fonts are compared by this many of the letters.
const SAMPLE: usize = 200;

/// Fonts for the `letters` that none `in_use` has. It reads every installed font, so it is slow.
pub fn system_fonts(mut letters: Vec<char>, in_use: &[Font]) -> Vec<Font> {
    in_use.iter().for_each(|font| remove_drawn(&mut letters, font.file, font.index));
    let room = MOST_IN_USE.saturating_sub(in_use.len());
    let mut installed = Database::new();
    if !letters.is_empty() && room > 0 {
        installed.load_system_fonts();
    }
    choose(&installed, letters, room)
}

/// Takes the font that draws the most of the letters, and so on for those that are left.
fn choose(installed: &Database, mut letters: Vec<char>, most: usize) -> Vec<Font> {
    // The Last Resort font has a placeholder for every letter.
    let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
    let mut chosen = Vec::new();
    while !letters.is_empty() && chosen.len() < most {
        let sample = &letters[..letters.len().min(SAMPLE)];
        let rank = |face: &FaceInfo| {
            let mut left = sample.to_vec();
            installed.with_face_data(face.id, |file, index| remove_drawn(&mut left, file, index));
            let drawn = sample.len() - left.len();
            (drawn > 0).then(|| (Reverse(drawn), oddness(face), face.id))
        };
        let Some((.., best)) = installed.faces().filter(is_real).filter_map(rank).min() else {
            break;
        };
        let keep = |file: &[u8], index| Font { file: file.to_vec().leak(), index };
        let Some(font) = installed.with_face_data(best, keep) else { break };
        remove_drawn(&mut letters, font.file, font.index);
        chosen.push(font);
    }
    chosen
}

/// Least for an upright sans serif of normal weight, like the game's own font.
fn oddness(face: &FaceInfo) -> (bool, u16, bool, bool) {
    let name = &face.post_script_name;
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.monospaced || name.contains("Mono"),
        !name.contains("Sans"),
    )
}

/// egui draws only outlines, and reads fonts with the same parser.
fn remove_drawn(letters: &mut Vec<char>, file: &[u8], index: u32) {
    let Ok(font) = FontRef::from_index(file, index) else { return };
    let (glyphs, outlines) = (font.charmap(), font.outline_glyphs());
    letters.retain(|&letter| glyphs.map(letter).and_then(|glyph| outlines.get(glyph)).is_none());
}

#[cfg(test)]
mod tests {
    use epaint_default_fonts::{EMOJI_ICON, UBUNTU_LIGHT};

    use super::*;

    #[test]
    fn only_fonts_that_draw_a_wanted_letter_are_chosen() {
        let mut installed = Database::new();
        for file in [EMOJI_ICON, b"not a font", UBUNTU_LIGHT] {
            installed.load_font_data(file.to_vec());
        }
        let chosen = choose(&installed, vec!['滑', 'Ж', 'я'], MOST_IN_USE);
        assert!(matches!(chosen[..], [font] if font.file == UBUNTU_LIGHT));
        assert!(choose(&installed, vec!['滑'], MOST_IN_USE).is_empty());
    }

    #[test]
    fn letters_that_a_font_in_use_has_need_no_other() {
        assert!(system_fonts(vec!['Ж', 'λ'], &[Font { file: UBUNTU_LIGHT, index: 0 }]).is_empty());
    }
}
