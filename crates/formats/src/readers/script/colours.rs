//! The colours that a script names, and the states that it gives them to.

use vivarium_engine::Rule;
use vivarium_engine::annotations::Colour;

/// The commoner of the web's names. A command with another is kept and not followed.
#[rustfmt::skip]
const NAMES: [(&str, u32); 36] = [
    ("aqua", 0x00ffff), ("black", 0x000000), ("blue", 0x0000ff), ("brown", 0xa52a2a),
    ("crimson", 0xdc143c), ("cyan", 0x00ffff), ("darkblue", 0x00008b), ("darkgray", 0xa9a9a9),
    ("darkgreen", 0x006400), ("darkorange", 0xff8c00), ("darkred", 0x8b0000), ("fuchsia", 0xff00ff),
    ("gold", 0xffd700), ("gray", 0x808080), ("green", 0x008000), ("grey", 0x808080),
    ("indigo", 0x4b0082), ("lightblue", 0xadd8e6), ("lightgray", 0xd3d3d3), ("lightgreen", 0x90ee90),
    ("lime", 0x00ff00), ("magenta", 0xff00ff), ("maroon", 0x800000), ("navy", 0x000080),
    ("olive", 0x808000), ("orange", 0xffa500), ("pink", 0xffc0cb), ("purple", 0x800080),
    ("red", 0xff0000), ("salmon", 0xfa8072), ("silver", 0xc0c0c0), ("skyblue", 0x87ceeb),
    ("teal", 0x008080), ("violet", 0xee82ee), ("white", 0xffffff), ("yellow", 0xffff00),
];

/// A name, `#rrggbb`, or three numbers.
pub fn colour(words: &[&str]) -> Option<Colour> {
    let packed = match *words {
        [red, green, blue] => {
            return Some([red.parse().ok()?, green.parse().ok()?, blue.parse().ok()?]);
        }
        [word] => match word.strip_prefix('#').filter(|digits| digits.len() == 6) {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?.1,
        },
        _ => return None,
    };
    let [_, colour @ ..] = packed.to_be_bytes();
    Some(colour)
}

/// The state that `word` stands for. State 0 keeps the theme's colour.
pub fn state(word: &str, rule: &Rule) -> Option<u8> {
    let history = ["ON", "HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"];
    let state = match history.iter().position(|name| *name == word) {
        Some(index) if rule.has_marks() => index as u8 + 1,
        _ if word == "ALIVE" => 1,
        _ => word.parse().ok()?,
    };
    (state > 0 && u16::from(state) < rule.states()).then_some(state)
}
