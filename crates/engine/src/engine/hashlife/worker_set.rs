//! The workers of an engine, and when more than one of them is used.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::collector::Held;
use super::item::Id;
use super::round::Method;
use super::store::{Store, Writer};
use super::work::{SLICE_EFFORT, Work};
use super::worker::Worker;
use crate::Rule;
use crate::threads::{ThreadCount, ThreadPool};

/// A step is shared once it has taken this much effort, which repays waking the threads.
const SOLO_EFFORT: u64 = 2 * SLICE_EFFORT;
/// The effort between a worker's looks at whether the others have stopped.
const TURN_EFFORT: u64 = 64;
/// Each worker keeps a stock of slots, so a table needs this many for each.
const SLOTS_PER_WORKER: usize = 512;

/// Whether to stop, given the first worker's effort.
pub type IsTime<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// What the workers have done between them.
#[derive(Clone, Copy, Default)]
pub struct WorkerStats {
    /// The effort of them all, waiting included.
    pub effort: u64,
    /// How often two were at the same bucket of the store.
    pub clashes: u64,
    /// How often StreamLife has had a square's result from those of its layers.
    pub passings: u64,
}

pub struct WorkerSet<M: Method> {
    pub pool: ThreadPool,
    pub rule: Rule,
    /// The first is the caller's thread.
    workers: Vec<Worker<M>>,
    /// The first worker's effort when the step began.
    started_at: u64,
}

impl<M: Method> WorkerSet<M> {
    pub fn new(rule: &Rule, pool: ThreadPool) -> Self {
        Self { pool, rule: rule.clone(), workers: vec![Worker::new(rule, 0)], started_at: 0 }
    }

    /// The first worker's work. It works whenever any does, so its effort follows the time taken.
    pub fn work(&self) -> &Work {
        &self.workers[0].work
    }

    pub fn work_mut(&mut self) -> &mut Work {
        &mut self.workers[0].work
    }

    pub fn all_work(&self) -> impl Iterator<Item = &Work> {
        self.workers.iter().map(|worker| &worker.work)
    }

    pub fn worker_stats(&self) -> WorkerStats {
        WorkerStats {
            effort: self.all_work().map(|work| work.effort).sum(),
            passings: self.all_work().map(|work| work.passings).sum(),
            clashes: self.workers.iter().map(|worker| worker.adders.clashes()).sum(),
        }
    }

    /// For adding to the store while no worker runs.
    pub fn writer<'a>(&'a mut self, store: &'a Store<M::Leaf>) -> Writer<'a, M::Leaf> {
        Writer::new(store, &mut self.workers[0].adders, false)
    }

    /// Hands back the slots that the workers have in stock.
    pub fn return_stocks(&mut self, store: &mut Store<M::Leaf>) {
        self.workers.iter_mut().for_each(|worker| store.take_back(&mut worker.adders));
    }

    /// Drops the work in progress.
    pub fn stop(&mut self) {
        self.workers.iter_mut().for_each(Worker::stop);
        self.started_at = self.work().effort;
    }

    /// Every square that the work in progress still needs.
    pub fn held(&self) -> Vec<Held> {
        self.workers.iter().flat_map(Worker::held).collect()
    }

    /// Works on the branch `top`: alone for a slice, or together until it is solved, the store is
    /// full, or `is_time` is true of the effort.
    pub fn run(&mut self, store: &Store<M::Leaf>, top: Id, is_time: IsTime) {
        let count = self.workers_for(store);
        if count == 1 {
            let until = self.work().effort + SLICE_EFFORT;
            self.workers[0].run::<false>(store, top, until);
            return;
        }
        for number in self.workers.len()..count {
            self.workers.push(Worker::new(&self.rule, number));
        }
        let turn = if matches!(self.pool.count, ThreadCount::InTurns(_)) { 4 } else { TURN_EFFORT };
        let is_over = AtomicBool::new(false);
        let workers = self.workers[..count].iter_mut();
        let mut jobs: Vec<_> = workers.map(|worker| (worker.work.effort, 0, worker)).collect();
        self.pool.repeat(&mut jobs, &is_over, |number, (start, spent, worker)| {
            *spent += turn;
            let mut goes_on = worker.run::<true>(store, top, *start + *spent);
            if number == 0 && spent.is_multiple_of(SLICE_EFFORT) {
                goes_on &= !is_time(worker.work.effort);
            }
            if !goes_on {
                is_over.store(true, Relaxed);
            }
        });
    }

    fn workers_for(&mut self, store: &Store<M::Leaf>) -> usize {
        let is_short = self.work().effort - self.started_at < SOLO_EFFORT;
        if is_short && !matches!(self.pool.count, ThreadCount::Exactly(_)) || self.work().is_watched
        {
            return 1;
        }
        let slots = store.leaves.arena.capacity().min(store.branches.arena.capacity());
        self.pool.size().min(slots / SLOTS_PER_WORKER).max(1)
    }
}
