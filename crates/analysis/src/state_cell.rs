//! A cell with its state.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Cell, Limit, Pattern};

/// A live cell and its state. They sort by place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StateCell {
    /// Its place.
    pub cell: Cell,
    /// Its state, from 1.
    pub state: u8,
}

impl StateCell {
    pub(super) fn alive(cell: Cell) -> Self {
        Self { cell, state: 1 }
    }

    pub(super) fn on(board: &Pattern, cell: Cell) -> Self {
        Self { cell, state: if board.highest_state() > 1 { board.state(cell) } else { 1 } }
    }

    pub(super) fn moved(self, dx: i64, dy: i64) -> Self {
        Self { cell: Cell::new(self.cell.x + dx, self.cell.y + dy), ..self }
    }

    pub(super) fn is_on(self, board: &Pattern) -> bool {
        board.state(self.cell) == self.state
    }

    /// All those of a pattern, in no stated order.
    pub fn all(pattern: &Pattern) -> impl Iterator<Item = Self> {
        pattern.states().map(|(cell, state)| Self { cell, state })
    }

    /// The pattern that they make.
    pub fn pattern(cells: impl IntoIterator<Item = Self>) -> Result<Pattern, Limit> {
        Pattern::from_states(cells.into_iter().map(|it| (it.cell, it.state)))
    }
}
