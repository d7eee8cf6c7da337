//! A rule as a file states it, which also says what the file's cell states mean.

use super::Rule;

/// History and Super rules add states that mark cells without changing how they evolve. Odd
/// states are alive and even ones are dead, so such a file opens under its base rule.
pub struct Stated {
    pub rule: Rule,
    pub(super) states: u32,
}

impl Default for Stated {
    fn default() -> Self {
        Self { rule: Rule::life(), states: 2 }
    }
}

impl Stated {
    pub fn has_two_states(&self) -> bool {
        self.states == 2
    }

    /// Whether cells in `state` are alive, or `None` if the rule has no such state.
    pub fn is_alive(&self, state: u32) -> Option<bool> {
        (state < self.states).then_some(state & 1 == 1)
    }

    /// The one state that is more than a mark: it is never born, and kills the cells beside it.
    pub fn is_wall(state: u32) -> bool {
        state == 6
    }
}
