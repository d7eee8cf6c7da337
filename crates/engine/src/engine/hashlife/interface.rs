//! What callers see of HashLife and of StreamLife.

use super::collector::Collector;
use super::leap::Board;
use super::store::{Leaf, Root, Store};
use super::synced::{Export, SyncedPattern};
use super::{FIRST_REACH, HashLife, Method, NANOSECONDS_PER_UNIT, SLICE_EFFORT};
use crate::engine::{Engine, EngineKind, Halt, Progress};
use crate::pattern::node::LEAF_LEVEL;
use crate::raster::Raster;
use crate::{Budget, Limit, Pattern, Rect};

/// What `auto` needs of HashLife and of StreamLife.
pub trait Leaping: Engine {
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

impl<M: Method> Leaping for HashLife<M> {
    fn effort(&self) -> u64 {
        self.team.work().effort * NANOSECONDS_PER_UNIT
    }

    fn advance_for(&mut self, generations: u128, budget: Budget, effort: u64) -> Progress {
        let mut done = 0;
        let until = self.effort().saturating_add(effort);
        let mut next_check = self.team.work().effort + SLICE_EFFORT;
        let is_time = |effort: u64| effort * NANOSECONDS_PER_UNIT >= until || budget.is_spent();
        let halt = loop {
            if done == generations {
                break None;
            }
            if self.team.work().effort >= next_check {
                if is_time(self.team.work().effort) {
                    break Some(Halt::OutOfTime);
                }
                next_check = self.team.work().effort + SLICE_EFFORT;
            }
            match self.slice(generations - done, &is_time) {
                Ok(gained) => done += gained,
                Err(limit) => break Some(Halt::Limit(limit)),
            }
        };
        Progress { generations: done, halt }
    }

    fn pending_generations(&self) -> u128 {
        self.leap.as_ref().map_or(0, |leap| 1 << leap.stride())
    }

    fn last_pattern(&self) -> &Pattern {
        self.loaded.as_ref().map_or(&self.synced.pattern, |import| &import.pattern)
    }

    fn start_from(&mut self, pattern: &Pattern) {
        self.replace_board(pattern);
        self.reach = FIRST_REACH;
    }

    fn clear(&mut self) {
        self.team.return_stocks(&mut self.store);
        (self.store, self.collector) =
            (Store::new(M::TAKES_NOTES), Collector::new(self.memory_mib));
        (self.board, self.synced, self.loaded, self.leap) =
            (Board::of(Root::EMPTY), SyncedPattern::EMPTY, None, None);
        self.reach = FIRST_REACH;
    }

    fn is_stepping(&self) -> bool {
        self.loaded.is_none() && !self.is_making_room()
    }
}

impl<M: Method> Engine for HashLife<M> {
    fn kind(&self) -> EngineKind {
        M::KIND
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.replace_board(pattern);
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        self.snapshot_within(usize::MAX).expect("the memory has no limit")
    }

    fn snapshot_within(&mut self, bytes: usize) -> Option<Pattern> {
        if self.pattern().is_none() {
            let nodes = (bytes / Export::node_bytes::<M::Leaf>()) as u64;
            let mut export = Export::default();
            self.synced = export.work(&self.store, &self.synced, self.board.whole, nodes)?;
            self.exported += export.copied();
            self.synced_at = self.team.work().effort;
        }
        self.pattern().cloned()
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        self.advance_for(generations, budget, u64::MAX)
    }

    fn expect(&mut self, _generations: u128) {
        self.is_shown = true;
    }

    fn population(&mut self) -> u128 {
        (self.pattern().map(Pattern::population))
            .or_else(|| self.count().map(u128::from))
            .unwrap_or_else(|| self.snapshot().population())
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.pattern().map_or_else(|| self.store.bounds(self.board.whole).ok()?, Pattern::bounds)
    }

    fn paint(&mut self, raster: &mut Raster) {
        let has_bits = M::Leaf::LEVEL == LEAF_LEVEL;
        if has_bits && self.pattern().is_none() && self.count().is_some() {
            self.store.paint(self.board.whole, raster);
        } else {
            raster.add_pattern(&self.snapshot());
        }
    }

    fn memory_bytes(&self) -> usize {
        self.store.bytes()
    }

    fn cells_examined(&self) -> u128 {
        self.team.all_work().map(|work| work.cells_examined::<M::Leaf>()).sum()
    }

    fn cost(&self) -> u64 {
        self.worker_stats().effort * NANOSECONDS_PER_UNIT + self.exported * Export::NODE_NANOSECONDS
    }

    fn watch_work(&mut self, on: bool) {
        self.team.work_mut().watch(on);
    }

    fn work(&mut self) -> Pattern {
        self.team.work().last_step::<M::Leaf>()
    }
}
