//! What the reader and the writer of LifeViewer's scripts must agree on.

use vivarium_engine::annotations::Colour;
use vivarium_engine::{Cell, Scene};

/// The longest script that is followed.
pub const MAX_SCRIPT_BYTES: usize = 4 << 20;
/// LifeViewer's strings have no escapes for quotes, brackets or runs of spaces. This invisible
/// character, the word joiner, stands between characters that would otherwise mean something.
pub const GUARD: char = '\u{2060}';
/// What LifeViewer draws with until it is told otherwise.
pub const PLAIN_COLOUR: Colour = [240, 255, 255];

/// The three kinds of annotation, each with settings of its own.
pub const KINDS: [&str; 3] = ["LABEL", "ARROW", "POLY"];
/// The size of each kind until it is told otherwise.
pub const PLAIN_SIZES: [f32; 3] = [18.0, 2.0, 2.0];

/// Where a file has put its rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowPosition {
    /// The first cell of the first row. Without it, the top-left of the cells stands in.
    pub corner: Option<Cell>,
    /// Whether the script counts from that corner. A stated position moves only the cells.
    pub moves_script: bool,
}

/// The cells that a script's coordinates count from.
#[derive(Clone, Copy)]
pub struct Origins {
    pub annotations: Cell,
    pub camera: Cell,
    pub pastes: Cell,
}

impl Origins {
    pub fn new(scene: &Scene, position: RowPosition) -> Self {
        let base = position.corner.filter(|_| position.moves_script).unwrap_or_default();
        if scene.rule.grid().is_bounded() {
            return Self { annotations: Cell::default(), camera: Cell::default(), pastes: base };
        }
        let camera = scene.pattern.bounds().map_or(base, |bounds| {
            let (first, last) =
                (position.corner.unwrap_or(bounds.top_left()), bounds.bottom_right());
            let [(x, y), (left, top), (right, bottom)] = [base, first, last].map(Cell::wide);
            Cell::clamped(x + (right - left + 1) / 2, y + (bottom - top + 1) / 2)
        });
        Self { annotations: base, camera, pastes: base }
    }
}

/// `text` with `change` made to each word that is `[[` after any number of backslashes. A comment's
/// own `[[` is written with one more of them, so that it starts no script.
pub fn with_openings(text: &str, change: impl Fn(&str) -> String) -> String {
    if !text.contains("[[") {
        return text.to_owned();
    }
    let piece = |piece: &str| match piece.trim_end().trim_start_matches('\\') == "[[" {
        true => change(piece),
        false => piece.to_owned(),
    };
    text.split_inclusive(char::is_whitespace).map(piece).collect()
}
