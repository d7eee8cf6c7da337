//! What is asked, and the answer.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Pattern, Rule};

use crate::FindError;
use crate::constraints::MOST_CELLS;
use crate::transitions::Transitions;

/// The most generations that one query goes back.
pub const MOST_GENERATIONS: u32 = 4;
/// The widest margin.
pub const MOST_MARGIN: u32 = 16;

/// What a query asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// A pattern that becomes exactly the given one in so many generations.
    Parent(u32),
    /// A still life in which the given cells are alive.
    StillLife,
}

/// A question about a pattern, under a two-state rule of nearest neighbours on any grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query {
    /// The given cells.
    pub pattern: Pattern,
    /// The rule.
    pub rule: Rule,
    /// What to find.
    pub wanted: Wanted,
    /// How far from the nearest given cell a cell of the answer may be, in any generation.
    pub margin: u32,
    /// Whether to go on removing cells from the answer. It gets few, and not surely the fewest.
    pub has_few_cells: bool,
}

/// What a query finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// A pattern that the engine has confirmed.
    Found(Pattern),
    /// There is none within the margin. There may be one beyond it.
    NoneWithinMargin,
    /// There is none, whatever lies beyond the margin. A pattern with no parent is a Garden of Eden.
    Impossible,
}

impl Query {
    /// With a margin that is nearly always enough. History marks are dropped.
    pub fn new(pattern: &Pattern, rule: &Rule, wanted: Wanted) -> Self {
        let (pattern, rule) = rule.for_analysis(pattern);
        let (margin, has_few_cells) = match wanted {
            Wanted::Parent(generations) => (4 * generations.min(MOST_GENERATIONS), false),
            Wanted::StillLife => (6, true),
        };
        Self { pattern, rule, wanted, margin, has_few_cells }
    }

    /// Fails, with the cause, if the rule is not supported or a number is past its limit. It is quick,
    /// and leaves out the size of the margin's area.
    pub fn check(&self) -> Result<(), FindError> {
        let transitions = Transitions::of_two_states(&self.rule)?;
        if !(1..=MOST_GENERATIONS).contains(&self.generations()) {
            Err(FindError::Generations { most: MOST_GENERATIONS })
        } else if self.margin > MOST_MARGIN {
            Err(FindError::Margin { most: MOST_MARGIN })
        } else if self.wanted == Wanted::StillLife && transitions.alternates() {
            Err(FindError::BirthOnNothing)
        } else if self.pattern.is_empty() {
            Err(FindError::Empty)
        } else if self.pattern.population() > MOST_CELLS.into() {
            Err(FindError::Unknowns { most: MOST_CELLS })
        } else {
            Ok(())
        }
    }

    pub(super) fn generations(&self) -> u32 {
        if let Wanted::Parent(generations) = self.wanted { generations } else { 1 }
    }
}
