//! Rules that are known by a name, and may do anything at all with a 3 × 3 window.

use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;

use super::binary::Neighbourhood;

/// The states of a cell and the eight around it, in reading order.
pub type Window = [u8; 9];

/// Where the neighbours to the north, east, south and west are in a window.
pub const SIDES: [usize; 4] = [1, 5, 7, 3];

/// The turns and flips of the grid that a rule is known not to tell apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    /// Only the identity.
    None,
    /// Left and right may change places.
    Mirror,
    /// Quarter turns.
    Turns,
    /// All eight.
    All,
}

/// What a table's states and edges mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    /// The states above 1 are the stages of a cell that is dying.
    Fading,
    /// Beyond the edge of a plane, a cell sees its own state.
    RepeatingEdges,
}

pub struct Table {
    pub name: String,
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    pub symmetry: Symmetry,
    pub kind: Kind,
    /// It may be slow: engines remember its results.
    pub transition:
        Box<dyn Fn(Window) -> u8 + Send + Sync + RefUnwindSafe + std::panic::UnwindSafe>,
}

impl Table {
    pub fn next_state(&self, window: Window) -> u8 {
        (self.transition)(window)
    }
}

/// Two rules with tables of one name differ, if at all, in their files.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
