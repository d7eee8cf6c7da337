//! What an engine offers.

use serde::{Deserialize, Serialize};

use crate::raster::Raster;
use crate::{Budget, EngineKind, Halt, Limit, Pattern, Progress, Rect, Turnover};

/// An algorithm, holding a board under the rule that it was built for.
///
/// However a call ends, the last whole generation stays readable.
pub trait Engine: Send + Sync {
    /// Replaces the board and drops any unfinished step. The cells are within the rule's grid.
    /// For an edited snapshot, a fast engine's work follows the size of the edit.
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit>;

    /// Moves on by up to `generations`. Each call gets some work done even on a spent budget, and
    /// the next call resumes what is unfinished.
    fn advance(&mut self, generations: u128, budget: Budget) -> Progress;

    /// Moves on by one generation and counts the changes.
    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        let before = self.view().snapshot();
        self.advance(1, budget).halt.map_or(Ok(()), Err)?;
        let after = self.view().snapshot();
        let births = after.difference(&before).population();
        Ok(Turnover { births, deaths: before.population() + births - after.population() })
    }

    /// The board, to be read.
    fn view(&mut self) -> &mut dyn View;

    /// What is running, and what it has used.
    fn status(&self) -> Status;

    /// For a caller that asks for a few generations at a time and shows them: says how many it is
    /// likely to ask for in all. It changes no result.
    fn expect(&mut self, _generations: u128) {}

    /// Starts or stops recording which cells each step examines. Off, it costs nothing.
    fn watch_work(&mut self, on: bool);
}

/// An engine's board. The provided methods are for an engine to replace with quicker ones.
pub trait View {
    /// The board. A fast engine rebuilds only what changed since the last snapshot.
    fn snapshot(&mut self) -> Pattern;

    /// The cells examined in the last whole step, while work is watched.
    fn work(&mut self) -> Pattern;

    /// The board, unless making it would take more than about `bytes`.
    fn snapshot_within(&mut self, _bytes: usize) -> Option<Pattern> {
        Some(self.snapshot())
    }

    /// The cells in `area`.
    fn part(&mut self, area: Rect) -> Pattern {
        self.snapshot().cropped(area)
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
}

/// An engine in numbers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Status {
    /// The algorithm at work: for `auto`, its current choice.
    pub kind: EngineKind,
    /// The heap memory held now.
    pub memory_bytes: usize,
    /// How many cells have been examined since the engine was built, repeats included.
    pub cells_examined: u128,
    /// All the work done since the engine was built, snapshots included, in nanoseconds on one core
    /// of a typical machine. It is worked out from counts, with no clock.
    pub cost: u64,
}

/// What `auto` needs of HashLife and of StreamLife.
pub trait TreeEngine: Engine {
    /// The work of stepping since the engine was built, in nanoseconds on a typical machine.
    fn effort(&self) -> u64;

    /// Like `advance`, but it also halts with `OutOfTime` soon after spending `effort`.
    fn advance_for(&mut self, generations: u128, budget: Budget, effort: u64) -> Progress;

    /// The generations that the step in progress will add.
    fn pending_generations(&self) -> u128;

    /// The board as it was when it was last loaded or asked for.
    fn last_pattern(&self) -> &Pattern;

    /// Loads `pattern`, and begins again with short steps.
    fn start_from(&mut self, pattern: &Pattern);

    /// Empties the board and the cache, and frees their memory.
    fn clear(&mut self);

    /// Whether the board is in the store, and is not waiting for room.
    fn is_stepping(&self) -> bool;
}
