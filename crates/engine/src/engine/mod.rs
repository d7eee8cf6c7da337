//! The algorithms that work out later generations, behind one trait.

pub mod auto;
mod byte_tiles;
mod classic;
mod cycles;
pub mod hashlife;
mod hints;
pub mod kernel;
mod kind;
mod memo;
mod sharing;
mod size;
pub mod small_board;
pub mod tiles;
mod unpacking;

pub use kind::{EngineKind, Options};
use unpacking::Unpacking;

use super::raster::Raster;
use super::{Budget, Limit, Pattern, Rect};
pub use crate::threads::threads_within;

/// An algorithm, holding a board under the rule that it was built for.
///
/// However a call ends, the last whole generation stays readable.
pub trait Engine: Send + Sync {
    /// The algorithm at work: for `auto`, its current choice.
    fn kind(&self) -> EngineKind;

    /// Replaces the board and drops any unfinished step. The cells are within the rule's grid.
    /// For an edited snapshot, a fast engine's work follows the size of the edit.
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit>;

    /// The board. A fast engine rebuilds only what changed since the last snapshot.
    fn snapshot(&mut self) -> Pattern;

    /// The board, unless making it would take more than about `bytes`.
    fn snapshot_within(&mut self, _bytes: usize) -> Option<Pattern> {
        Some(self.snapshot())
    }

    /// Moves on by up to `generations`. Each call gets some work done even on a spent budget, and
    /// the next call resumes what is unfinished.
    fn advance(&mut self, generations: u128, budget: Budget) -> Progress;

    /// For a caller that asks for a few generations at a time and shows them: says how many it is
    /// likely to ask for in all. It changes no result.
    fn expect(&mut self, _generations: u128) {}

    /// Moves on by one generation and counts the changes.
    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        let before = self.snapshot();
        if let Some(halt) = self.advance(1, budget).halt {
            return Err(halt);
        }
        let after = self.snapshot();
        let births = after.difference(&before).population();
        Ok(Turnover { births, deaths: before.population() + births - after.population() })
    }

    /// The number of live cells.
    fn population(&mut self) -> u128 {
        self.snapshot().population()
    }

    /// The smallest rectangle around the live cells.
    fn bounds(&mut self) -> Option<Rect> {
        self.snapshot().bounds()
    }

    /// Adds the cells in view to an empty raster.
    fn paint(&mut self, raster: &mut Raster) {
        raster.add_pattern(&self.snapshot());
    }

    /// The heap memory held now.
    fn memory_bytes(&self) -> usize;

    /// How many cells have been examined since the engine was built, repeats included.
    fn cells_examined(&self) -> u128;

    /// All the work done since the engine was built, snapshots included, in nanoseconds on one core
    /// of a typical machine. It is worked out from counts, with no clock.
    fn cost(&self) -> u64 {
        const NANOSECONDS_PER_CELL: u64 = 20;
        (self.cells_examined() as u64).saturating_mul(NANOSECONDS_PER_CELL)
    }

    /// Starts or stops recording which cells each step examines. Off, it costs nothing.
    fn watch_work(&mut self, on: bool);

    /// The cells examined in the last whole step, while work is watched.
    fn work(&mut self) -> Pattern;
}

/// What `auto` needs of an engine that keeps the board on tiles.
pub trait Tiled: Engine {
    /// The work of stepping since the engine was built, in nanoseconds on a typical machine.
    fn effort(&self) -> u64;

    /// Roughly how many times as long as in Life a leaf that is awake takes.
    fn slowness(&self) -> f64;

    /// Like `advance`, but it also halts with `OutOfTime` after the pass that spends `effort`.
    fn advance_for(&mut self, generations: u128, budget: Budget, effort: u64) -> Progress;

    /// Empties the board and frees its memory.
    fn clear(&mut self);

    /// No pattern with more leaves fits in the memory limit.
    fn most_leaves(&self) -> u64;

    /// Roughly how many leaves the board would make.
    fn leaves(&self) -> u64;

    /// Takes `pattern` if it is an edit of the board and there is room, and returns how many leaves
    /// that changed.
    fn edit(&mut self, pattern: &Pattern) -> Option<u64>;

    /// Copies a slice onto tiles that were cleared before the first, and returns whether it was the
    /// last. Until then, the tiles hold only part of the pattern.
    fn unpack_slice(&mut self, unpacking: &mut Unpacking) -> Result<bool, Limit>;
}

/// How far a call to advance got.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Progress {
    /// The whole generations gained.
    pub generations: u128,
    /// Why they are fewer than were asked for; `None` if they are not.
    pub halt: Option<Halt>,
}

/// Why a simulation stopped early.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// The budget is spent. Ask again to carry on.
    OutOfTime,
    /// The next step would pass a limit.
    Limit(Limit),
}

/// How many cells changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turnover {
    /// Cells that came alive.
    pub births: u128,
    /// Cells that died.
    pub deaths: u128,
}
