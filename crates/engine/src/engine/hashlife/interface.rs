//! What callers see of HashLife and of StreamLife.

use super::collector::Collector;
use super::round::Method;
use super::step::LayeredRoot;
use super::store::{Leaf, Root, Store};
use super::synced::{Export, SyncedPattern};
use super::work::{SLICE_EFFORT, Work};
use super::{FIRST_REACH, HashLife, NANOSECONDS_PER_UNIT};
use crate::engine::capabilities::{Build, needs_only};
use crate::engine::interface::{Engine, Status, TreeEngine, View};
use crate::pattern::node::LEAF_LEVEL;
use crate::raster::Raster;
use crate::{Budget, Halt, Limit, Options, Pattern, Progress, Rect, Rule, ThreadCount};

impl<M: Method> Build for HashLife<M> {
    /// A square's future must depend on its own cells alone, and no cell may reach further than
    /// one place in a generation.
    fn runs(rule: &Rule) -> bool {
        needs_only(M::Leaf::FEATURES, rule)
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        Self::with_threads(rule, options.memory_mib, ThreadCount::AtMost(options.threads))
    }
}

impl<M: Method> TreeEngine for HashLife<M> {
    fn effort(&self) -> u64 {
        self.workers.work().effort * NANOSECONDS_PER_UNIT
    }

    fn advance_for(&mut self, generations: u128, budget: Budget, effort: u64) -> Progress {
        let mut done = 0;
        let until = self.effort().saturating_add(effort);
        let mut next_check = self.workers.work().effort + SLICE_EFFORT;
        let is_time = |effort: u64| effort * NANOSECONDS_PER_UNIT >= until || budget.is_spent();
        let halt = loop {
            if done == generations {
                break None;
            }
            if self.workers.work().effort >= next_check {
                if is_time(self.workers.work().effort) {
                    break Some(Halt::OutOfTime);
                }
                next_check = self.workers.work().effort + SLICE_EFFORT;
            }
            match self.slice(generations - done, &is_time) {
                Ok(gained) => done += gained,
                Err(limit) => break Some(Halt::Limit(limit)),
            }
        };
        Progress { generations: done, halt }
    }

    fn pending_generations(&self) -> u128 {
        self.pending.as_ref().map_or(0, |pending| 1 << pending.stride)
    }

    fn last_pattern(&self) -> &Pattern {
        self.loaded.as_ref().map_or(&self.synced.pattern, |import| &import.pattern)
    }

    fn start_from(&mut self, pattern: &Pattern) {
        self.replace_board(pattern);
        self.reach = FIRST_REACH;
    }

    fn clear(&mut self) {
        self.workers.return_stocks(&mut self.store);
        (self.store, self.collector) =
            (Store::new(M::TAKES_NOTES), Collector::new(self.memory_mib));
        (self.board, self.synced, self.loaded, self.pending) =
            (LayeredRoot::of(Root::EMPTY), SyncedPattern::EMPTY, None, None);
        self.reach = FIRST_REACH;
    }

    fn is_stepping(&self) -> bool {
        self.loaded.is_none() && !self.is_making_room()
    }
}

impl<M: Method> Engine for HashLife<M> {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.replace_board(pattern);
        Ok(())
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        self.advance_for(generations, budget, u64::MAX)
    }

    fn view(&mut self) -> &mut dyn View {
        self
    }

    fn status(&self) -> Status {
        let effort = self.worker_stats().effort;
        Status {
            kind: M::KIND,
            memory_bytes: self.store.bytes(),
            cells_examined: self.workers.all_work().map(Work::cells_examined::<M::Leaf>).sum(),
            cost: effort * NANOSECONDS_PER_UNIT + self.exported * Export::NODE_NANOSECONDS,
        }
    }

    fn expect(&mut self, _generations: u128) {
        self.is_shown = true;
    }

    fn watch_work(&mut self, on: bool) {
        self.workers.work_mut().watch(on);
    }
}

impl<M: Method> View for HashLife<M> {
    fn snapshot(&mut self) -> Pattern {
        self.snapshot_within(usize::MAX).expect("the memory has no limit")
    }

    fn snapshot_within(&mut self, bytes: usize) -> Option<Pattern> {
        if self.pattern().is_none() {
            let nodes = (bytes / Export::node_bytes::<M::Leaf>()) as u64;
            let mut export = Export::default();
            self.synced = export.work(&self.store, &self.synced, self.board.whole, nodes)?;
            self.exported += export.copied();
            self.synced_at = self.workers.work().effort;
        }
        self.pattern().cloned()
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

    fn work(&mut self) -> Pattern {
        self.workers.work().last_step::<M::Leaf>()
    }
}
