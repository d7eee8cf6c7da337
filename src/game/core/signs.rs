//! Arrows and signs that the text font lacks. The Hack font is cut down to these as it is compiled.

use egui_phosphor::subset::{subset_into, subset_len};
use epaint_default_fonts::HACK_REGULAR;

/// The last is what egui shows for a letter that no font has.
const SIGNS: &[&str] = &[
    "←", "↑", "→", "↓", "↔", "↕", "↖", "↗", "↘", "↙", "↦", "↩", "↪", "↺", "↻", "⇄", "⇐", "⇑", "⇒",
    "⇓", "⇔", "∀", "∃", "∅", "∈", "∉", "∧", "∨", "∩", "∪", "≡", "⊂", "⊃", "⊕", "⊗", "■", "□", "▲",
    "△", "▶", "▷", "▼", "▽", "◀", "◁", "◆", "◇", "○", "●", "◻",
];

pub static FONT: [u8; subset_len(HACK_REGULAR, SIGNS)] = subset_into(HACK_REGULAR, SIGNS);
