//! The object under the pointer, to take as a whole.

use vivarium_analysis::{connected, object_at};
use vivarium_engine::{Cell, Pattern, Rect};

use crate::game::core::{View, Workspace};

/// An object is looked for within this many cells.
const SURROUNDINGS: u64 = 256;
const MOST_CELLS: usize = 20_000;

/// How many cells the pointer may miss an object by.
pub fn slack(view: &View) -> u64 {
    ((8.0 / view.zoom()) as u64).min(16)
}

/// The object within `slack` cells of `cell`. For what does not repeat, that is all the cells that
/// are close enough to affect each other.
pub fn object_near(workspace: &Workspace, cell: Cell, slack: u64) -> Pattern {
    let spot = Rect::new(cell, cell);
    let (board, rule) = (workspace.cells_around(spot.grown(SURROUNDINGS)), workspace.rule_now());
    let live = rule.live_cells(&board);
    let distance = |other: &Cell| other.x.abs_diff(cell.x).pow(2) + other.y.abs_diff(cell.y).pow(2);
    let Some(seed) = live.cropped(spot.grown(slack)).cells().min_by_key(distance) else {
        return Pattern::new();
    };
    let reach = 2 * u64::from(rule.range()).min(2);
    let object = object_at(&board, &rule, seed).unwrap_or_else(|| {
        Pattern::from_cells(connected(&live, rule.grid(), &[seed], reach, MOST_CELLS))
            .unwrap_or_default()
    });
    Pattern::from_states(object.cells().map(|cell| (cell, board.state(cell)))).unwrap_or_default()
}
