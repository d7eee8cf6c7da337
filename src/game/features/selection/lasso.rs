//! The line that is drawn round cells to select them.

use bevy::prelude::*;
use vivarium_engine::{Cell, Pattern};

use crate::game::core::View;

/// A longer line loses every other corner.
const MOST_CORNERS: usize = 512;

#[derive(Resource, Default)]
pub struct Lasso {
    pub corners: Vec<Cell>,
}

impl Lasso {
    pub fn start(&mut self, cell: Cell) {
        self.corners = vec![cell];
    }

    pub fn extend(&mut self, cell: Cell) {
        if self.corners.len() == MOST_CORNERS {
            self.corners = self.corners.iter().copied().step_by(2).collect();
        }
        if self.corners.last() != Some(&cell) {
            self.corners.push(cell);
        }
    }

    /// The cells of `board` that it goes round, as exactly as `view` shows them.
    pub fn close(&mut self, board: &Pattern, view: &View) -> Pattern {
        board.within_polygon(&std::mem::take(&mut self.corners), 1 << view.scale())
    }
}
