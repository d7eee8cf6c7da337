//! Seven classic ways to work out a generation, each a small step on from another.
//!
//! ```text
//! naive ─┬─ in-place-states ── in-place-bits       no second board
//!        ├─ near-live ── gridless ── gridless-once look only near live cells
//!        └─ vlife                                  look only near changes
//! ```
//!
//! Each file holds one [`Algorithm`] and nothing else. Where the cells are kept is in `dense` and
//! `sparse`, and `driver` makes an engine of an algorithm: budgets, limits, growth and snapshots.

mod dense;
pub mod driver;
pub mod gridless;
pub mod gridless_once;
pub mod in_place_bits;
pub mod in_place_states;
pub mod naive;
pub mod near_live;
mod sparse;
pub mod vlife;

use crate::{Pattern, Rect, Turnover};

/// One way to work out a generation, with whatever it keeps beside the board.
pub trait Algorithm: Send + Sync + 'static {
    type Store: CellStore;

    /// A generation cannot be interrupted, so it has to be short. An algorithm whose time depends
    /// on the number of live cells takes no more than this.
    const MAX_POPULATION: u128 = u128::MAX;

    /// Gets ready to step a freshly filled board.
    fn new(board: &mut Self::Store) -> Self;

    /// Moves the board on by one generation, calling `visit` on each cell whose fate it works
    /// out.
    fn step(
        &mut self,
        board: &mut Self::Store,
        rule: RuleBits,
        visit: impl FnMut(<Self::Store as CellStore>::Place),
    ) -> Changes;

    /// The heap memory kept beside the board.
    fn bytes(&self) -> usize {
        0
    }
}

/// Somewhere to keep cells.
pub trait CellStore: Send + Sync + Sized {
    /// How the board names a cell.
    type Place;

    /// A board with room for `pattern` to grow within `grid`, unless that would be too large.
    fn holding(pattern: &Pattern, grid: Rect) -> Option<Self>;

    /// Whether the cells might outgrow the board within [`CLEARANCE`] generations.
    fn is_cramped(&self) -> bool;

    /// A board of the same shape, with no live cell.
    fn blank(&self) -> Self;

    fn set_alive(&mut self, place: Self::Place);

    fn pattern(&self) -> Pattern;

    fn bytes(&self) -> usize;
}

/// How many generations pass between checks of whether a board has to grow.
const CLEARANCE: usize = 8;

/// A B/S rule: bit n is birth on n neighbours, and bit 16 + n is survival.
#[derive(Clone, Copy)]
pub struct RuleBits(u32);

impl RuleBits {
    fn lives(self, alive: bool, neighbours: u8) -> bool {
        self.0 >> (16 * u8::from(alive) + neighbours) & 1 == 1
    }
}

/// One generation's births and deaths.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    births: usize,
    deaths: usize,
}

impl Changes {
    /// Counts one cell.
    fn count(&mut self, was_alive: bool, is_alive: bool) {
        self.births += usize::from(is_alive & !was_alive);
        self.deaths += usize::from(was_alive & !is_alive);
    }

    /// The changes that took the population from `before` to `after`.
    fn between(before: usize, after: usize, births: usize) -> Self {
        Self { births, deaths: before + births - after }
    }
}

impl From<Changes> for Turnover {
    fn from(changes: Changes) -> Self {
        Self { births: changes.births as u128, deaths: changes.deaths as u128 }
    }
}
