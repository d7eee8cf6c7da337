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

/// The one of `cells` that is closest `to` a cell. They must all be near it.
pub fn nearest(cells: &Pattern, to: Cell) -> Option<Cell> {
    cells.cells().min_by_key(|cell| cell.x.abs_diff(to.x).pow(2) + cell.y.abs_diff(to.y).pow(2))
}

/// The object within `slack` cells of `cell`. For what does not repeat, that is all the cells that
/// are close enough to affect each other.
pub fn object_near(workspace: &Workspace, cell: Cell, slack: u64) -> Pattern {
    let spot = Rect::new(cell, cell);
    let (board, rule) = (workspace.cells_around(spot.grown(SURROUNDINGS)), workspace.rule_now());
    let live = rule.live_cells(&board);

    let Some(seed) = nearest(&live.cropped(spot.grown(slack)), cell) else {
        return Pattern::new();
    };
    let reach = 2 * u64::from(rule.range()).min(2);
    let object = object_at(&board, &rule, seed).unwrap_or_else(|| {
        Pattern::from_cells(connected(&live, rule.grid(), &[seed], reach, MOST_CELLS))
            .unwrap_or_default()
    });
    Pattern::from_states(object.cells().map(|cell| (cell, board.state(cell)))).unwrap_or_default()
}
