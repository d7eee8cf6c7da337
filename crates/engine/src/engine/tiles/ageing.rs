//! The rules with states that bit tiles run.

use crate::rule::Family;
use crate::rule::marks::Marks;
use crate::{Neighbourhood, Rule};

/// What becomes of a cell that dies.
#[derive(Clone, Copy)]
pub enum Ageing {
    /// The planes count up to `last`, and then the cell is gone.
    Generations { last: u8 },
    /// Plane 0 is set for a dead cell, plane 1 for a marked one, and plane 2 for states 5 and 6.
    History(Neighbourhood),
}

impl Ageing {
    pub fn of(rule: &Rule) -> Option<Self> {
        match rule.family() {
            Family::Generations(_, states) => Some(Self::Generations { last: (states - 2) as u8 }),
            Family::Marked(base, Marks::History) => Some(Self::History(base.neighbourhood)),
            _ => None,
        }
    }

    pub fn planes(self) -> usize {
        match self {
            Self::Generations { last } => last.ilog2() as usize + 1,
            Self::History(_) => 3,
        }
    }

    /// A visit's rough cost, relative to two states.
    pub fn slowness(ageing: Option<Self>) -> usize {
        ageing.map_or(1, |ageing| 2 + ageing.planes() / 2)
    }
}
