//! The colours and effects of a picture.

use serde::{Deserialize, Serialize};
use vivarium_engine::annotations::Colour;

/// What a cell's colour tells. Under a rule with more than two states, it always tells the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colouring {
    /// Nothing: all live cells are alike.
    Plain,
    /// How long it has lived.
    Age {
        /// For a cell that has just been born.
        young: Colour,
        /// For one that has lived for over 32 generations.
        old: Colour,
    },
    /// Whether it has just changed.
    Changes {
        /// For a cell that has just been born.
        born: Colour,
        /// For the mark that one leaves as it dies.
        died: Colour,
    },
    /// Cells that die leave a mark, which fades over 32 generations.
    Trails {
        /// For a fresh mark.
        trail: Colour,
    },
}

/// For how many generations back the past of a cell affects its colour.
pub const REMEMBERED_GENERATIONS: u32 = 33;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub background: Colour,
    pub cells: Colour,
    pub colouring: Colouring,
    /// The red, green, blue and opacity of the grid's lines.
    pub grid: Option<[u8; 4]>,
    /// How opaque a cell's glow is at its middle, from 0 to 1.
    pub glow: f32,
}

impl Look {
    pub fn is_plain(&self) -> bool {
        self.colouring == Colouring::Plain && self.grid.is_none() && self.glow == 0.0
    }
}
