//! Tasks on a browser's one thread. Their jobs stay here, since a job is not `Send`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use vivarium_engine::Budget;
use vivarium_engine::job::{Job, JobContext};
use web_time::Instant;

thread_local! {
    static JOBS: RefCell<BTreeMap<u64, Job<'static, ()>>> = RefCell::default();
    static NEXT_ID: Cell<u64> = const { Cell::new(0) };
    static REQUEST_SLICE: Cell<fn()> = const { Cell::new(|| ()) };
}

/// Has `request` called whenever there is work for [`run_slice`].
pub fn on_slice_wanted(request: fn()) {
    REQUEST_SLICE.set(request);
}

/// Runs a task's work whenever the page has time.
pub struct Runner(u64);

impl Runner {
    pub fn start(cx: JobContext, work: impl AsyncFnOnce(&JobContext) + 'static) -> Self {
        let id = NEXT_ID.replace(NEXT_ID.get() + 1);
        JOBS.with_borrow_mut(|jobs| jobs.insert(id, Job::new(cx, work)));
        REQUEST_SLICE.get()();
        Self(id)
    }

    pub fn join(&mut self) {
        run(self.0, Budget::unlimited());
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        take(self.0);
    }
}

/// Shares `time` among the jobs.
pub fn run_slice(time: Duration) {
    let ids = JOBS.with_borrow(|jobs| Vec::from_iter(jobs.keys().copied()));
    let share = time / ids.len().max(1) as u32;
    for id in ids {
        let start = Instant::now();
        run(id, Budget::until(&|| start.elapsed() >= share));
    }
}

fn run(id: u64, budget: Budget) {
    if let Some(mut job) = take(id)
        && job.run(budget).is_none()
    {
        JOBS.with_borrow_mut(|jobs| jobs.insert(id, job));
        // One that stopped with time to spare is waiting for the store or a Worker, whose answer will run it.
        if budget.is_spent() {
            REQUEST_SLICE.get()();
        }
    }
}

fn take(id: u64) -> Option<Job<'static, ()>> {
    JOBS.with_borrow_mut(|jobs| jobs.remove(&id))
}
