//! Tasks on the browser's one thread. Their jobs stay here, as a resource may not hold one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::super::wake;
use crate::life::Budget;
use crate::life::job::{Job, Pace};

thread_local! {
    static JOBS: RefCell<BTreeMap<u64, Job<'static, ()>>> = RefCell::default();
    static NEXT_ID: Cell<u64> = const { Cell::new(0) };
}

/// Runs a task's work whenever it is given time.
pub struct Worker(u64);

impl Worker {
    pub fn start(pace: Pace, work: impl AsyncFnOnce(&Pace) + 'static) -> Self {
        let id = NEXT_ID.replace(NEXT_ID.get() + 1);
        JOBS.with_borrow_mut(|jobs| jobs.insert(id, Job::new(pace, work)));
        wake();
        Self(id)
    }

    pub fn run(&self, budget: Budget) {
        run(self.0, budget);
    }

    pub fn join(&mut self) {
        run(self.0, Budget::unlimited());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        take(self.0);
    }
}

/// Gives every job a little time. This lets a series of storage requests go on between frames,
/// and in a hidden tab, which has none.
pub fn run_all(budget: Budget) {
    for id in JOBS.with_borrow(|jobs| Vec::from_iter(jobs.keys().copied())) {
        run(id, budget);
    }
}

fn run(id: u64, budget: Budget) {
    if let Some(mut job) = take(id)
        && job.run(budget).is_none()
    {
        JOBS.with_borrow_mut(|jobs| jobs.insert(id, job));
        wake();
    }
}

fn take(id: u64) -> Option<Job<'static, ()>> {
    JOBS.with_borrow_mut(|jobs| jobs.remove(&id))
}
