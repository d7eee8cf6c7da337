//! The threads that share a pass. A browser has only one, so there this does nothing.
//!
//! Each visit writes its own tile's next cells and nothing else, and tiles are woken afterwards in a
//! fixed order. So no result depends on the number of threads.

#[cfg(not(target_arch = "wasm32"))]
pub use threads::WorkerPool;

/// Visits to tiles, which do not depend on each other.
#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "one thread splits nothing"))]
pub trait Batch: Send + Sized {
    fn len(&self) -> usize;

    fn halves(self) -> (Self, Self);

    fn visit_all(self);
}

#[cfg(not(target_arch = "wasm32"))]
mod threads {
    use std::sync::Arc;

    use rayon::{ThreadPool, ThreadPoolBuilder};

    use super::Batch;
    use crate::engine::crew::threads_within;

    /// Fewer visits than this, in Life, are not worth splitting between two threads.
    const SPLIT_VISITS: usize = 128;
    /// Fewer visits than this, in Life, save less time than waking the threads takes.
    const WAKE_VISITS: u128 = 2048;

    pub struct WorkerPool {
        /// 0 for one a core, until that has been looked up.
        threads: usize,
        /// How many times as long as in Life a visit takes.
        visit_cost: usize,
        /// Started when there is first enough work.
        pool: Option<Arc<ThreadPool>>,
        /// Whether the engine is running on one of the pool's threads.
        is_in_pool: bool,
    }

    impl WorkerPool {
        pub fn new(threads: usize, visit_cost: usize) -> Self {
            Self { threads, visit_cost, pool: None, is_in_pool: false }
        }

        fn least_split(&self) -> usize {
            (SPLIT_VISITS / self.visit_cost).max(2)
        }

        /// The pool to run the engine in, if there is enough work: `visits` in each of `passes`.
        /// The caller must call `leave` when it returns from the pool.
        pub fn pool_for(&mut self, (visits, passes): (usize, u128)) -> Option<Arc<ThreadPool>> {
            let work = passes.saturating_mul(visits as u128 * self.visit_cost as u128);
            let enough = visits >= self.least_split() && work >= WAKE_VISITS;
            if self.is_in_pool || self.threads == 1 || !enough {
                return None;
            }
            if self.pool.is_none() {
                self.threads = threads_within(self.threads);
                if self.threads > 1 {
                    self.pool = ThreadPoolBuilder::new()
                        .num_threads(self.threads)
                        .build()
                        .ok()
                        .map(Arc::new);
                }
                // If the system will not start threads, one does the work.
                self.threads = self.pool.as_ref().map_or(1, |pool| pool.current_num_threads());
            }
            self.is_in_pool = self.pool.is_some();
            self.pool.clone()
        }

        pub fn leave(&mut self) {
            self.is_in_pool = false;
        }

        pub fn threads_in_use(&self) -> usize {
            if self.is_in_pool { self.threads } else { 1 }
        }

        /// How many of one thread's slices to do between two checks of the budget.
        pub fn slices_at_once(&self) -> usize {
            if self.is_in_pool { 4 * self.threads } else { 1 }
        }

        /// Roughly how many times faster than one thread the pool makes this many visits.
        pub fn speed_up(&self, visits: usize) -> f64 {
            if self.is_in_pool {
                (visits as f64 / 256.0).clamp(1.0, 0.85 * self.threads.min(4) as f64)
            } else {
                1.0
            }
        }

        pub fn share(&self, batch: impl Batch) {
            let pieces = if self.is_in_pool { 4 * self.threads } else { 1 };
            split(batch, pieces, self.least_split());
        }
    }

    fn split(batch: impl Batch, pieces: usize, least: usize) {
        if pieces <= 1 || batch.len() < least {
            return batch.visit_all();
        }
        let (early, late) = batch.halves();
        rayon::join(|| split(early, pieces / 2, least), || split(late, pieces / 2, least));
    }
}

#[cfg(target_arch = "wasm32")]
pub struct WorkerPool;

#[cfg(target_arch = "wasm32")]
impl WorkerPool {
    pub fn new(_threads: usize, _visit_cost: usize) -> Self {
        Self
    }

    pub fn pool_for(&mut self, _work: (usize, u128)) -> Option<Self> {
        None
    }

    pub fn install<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn leave(&mut self) {}

    pub fn threads_in_use(&self) -> usize {
        1
    }

    pub fn slices_at_once(&self) -> usize {
        1
    }

    pub fn speed_up(&self, _visits: usize) -> f64 {
        1.0
    }

    pub fn share(&self, batch: impl Batch) {
        batch.visit_all();
    }
}
