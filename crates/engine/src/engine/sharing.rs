//! When and how a pass over tiles is shared among threads.
//!
//! Each visit writes its own tile's next cells and nothing else, and tiles are woken afterwards in a
//! fixed order. So no result depends on the number of threads.

use std::sync::Arc;

use crate::threads::{ThreadCount, ThreadPool, Threads, join};

/// Fewer visits than this, in Life, are not worth splitting between two threads.
const SPLIT_VISITS: usize = 128;
/// Fewer visits than this, in Life, save less time than waking the threads takes.
const WAKE_VISITS: u128 = 2048;

/// Visits to tiles, which do not depend on each other.
pub trait Batch: Send + Sized {
    fn len(&self) -> usize;

    fn halves(self) -> (Self, Self);

    fn visit_all(self);
}

pub struct Sharing {
    pool: ThreadPool,
    /// A visit's cost, relative to Life.
    visit_cost: usize,
    /// More than 1 while the engine is running on the pool.
    pub threads: usize,
}

impl Sharing {
    pub fn new(most_threads: usize, visit_cost: usize) -> Self {
        Self { pool: ThreadPool::new(ThreadCount::AtMost(most_threads)), visit_cost, threads: 1 }
    }

    fn least_split(&self) -> usize {
        (SPLIT_VISITS / self.visit_cost).max(2)
    }

    /// The threads to move the engine onto, if there is enough work: `visits` in each of `passes`.
    /// The caller must call `leave` when it returns from them.
    #[inline]
    pub fn enter(&mut self, (visits, passes): (usize, u128)) -> Option<Arc<Threads>> {
        let work = passes.saturating_mul(visits as u128 * self.visit_cost as u128);
        if self.threads > 1 || visits < self.least_split() || work < WAKE_VISITS {
            return None;
        }
        let threads = self.pool.threads()?;
        self.threads = self.pool.size();
        Some(threads)
    }

    pub fn leave(&mut self) {
        self.threads = 1;
    }

    /// How many of one thread's slices to do between two checks of the budget.
    pub fn slices_at_once(&self) -> usize {
        if self.threads > 1 { 4 * self.threads } else { 1 }
    }

    /// Roughly how many times faster than one thread the pool makes this many visits.
    pub fn speed_up(&self, visits: usize) -> f64 {
        match self.threads {
            1 => 1.0,
            threads => (visits as f64 / 256.0).clamp(1.0, 0.85 * threads.min(4) as f64),
        }
    }

    pub fn share(&self, batch: impl Batch) {
        split(batch, self.slices_at_once(), self.least_split());
    }
}

fn split(batch: impl Batch, pieces: usize, least: usize) {
    if pieces <= 1 || batch.len() < least {
        return batch.visit_all();
    }
    let (early, late) = batch.halves();
    join(|| split(early, pieces / 2, least), || split(late, pieces / 2, least));
}
