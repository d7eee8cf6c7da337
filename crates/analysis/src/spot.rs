//! A cell with its state: what the analysis makes its lists of.

use vivarium_engine::{Cell, Limit, Pattern};

/// They sort by place.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateCell {
    pub cell: Cell,
    pub state: u8,
}

impl StateCell {
    pub(super) fn alive(cell: Cell) -> Self {
        Self { cell, state: 1 }
    }

    pub(super) fn on(board: &Pattern, cell: Cell) -> Self {
        if board.highest_state() > 1 {
            Self { cell, state: board.state(cell) }
        } else {
            Self::alive(cell)
        }
    }

    pub(super) fn is_on(self, board: &Pattern) -> bool {
        board.state(self.cell) == self.state
    }

    /// All those of a pattern, in no stated order.
    pub fn all(pattern: &Pattern) -> impl Iterator<Item = Self> {
        pattern.states().map(|(cell, state)| Self { cell, state })
    }

    pub fn pattern(spots: impl IntoIterator<Item = Self>) -> Result<Pattern, Limit> {
        Pattern::from_states(spots.into_iter().map(|spot| (spot.cell, spot.state)))
    }
}
