//! When to look for spaceships that have escaped.

use super::escaped::EscapedShips;
use crate::Pattern;

/// Stepping takes this many times the effort of looking for ships, unless finding them pays.
pub const FIRST_BACKOFF: u64 = 8;
/// The least effort between two looks at whether the board is sparse.
pub const LEAST_WAIT: u64 = 1_000_000;

pub struct EscapeTracker {
    /// Whether the rule and the grid allow ships to be taken off.
    pub is_enabled: bool,
    pub ships: Option<EscapedShips>,
    /// The board before the stride that ships are to be found in, and the generations left of that.
    pub baseline: Option<(Pattern, u128)>,
    /// The effort at which to look again.
    pub due: u64,
    pub backoff: u64,
    /// What the last look cost.
    pub cost: u64,
}

impl EscapeTracker {
    pub fn new(is_enabled: bool, effort: u64) -> Self {
        let (due, backoff) = (effort + LEAST_WAIT, FIRST_BACKOFF);
        Self { is_enabled, ships: None, baseline: None, due, backoff, cost: 0 }
    }

    /// Whether ships are off the tiles, or are being looked for.
    pub fn is_in_use(&self) -> bool {
        self.ships.is_some() || self.baseline.is_some()
    }

    /// Forgets the board, which has been replaced.
    pub fn clear(&mut self, effort: u64) {
        *self = Self::new(self.is_enabled, effort);
    }
}
