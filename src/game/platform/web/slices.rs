//! Tasks on the browser's one thread. They run between frames, in slices that `web/slices.js` hands
//! out. Their jobs stay here, as a resource may not hold one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use bevy::platform::time::Instant;
use vivarium_engine::Budget;
use vivarium_engine::job::{Job, JobContext};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./slices.js")]
extern "C" {
    #[wasm_bindgen(js_name = onSlice)]
    fn on_slice(work: JsValue);
    #[wasm_bindgen(js_name = requestSlice)]
    fn request_slice();
}

thread_local! {
    static JOBS: RefCell<BTreeMap<u64, Job<'static, ()>>> = RefCell::default();
    static NEXT_ID: Cell<u64> = const { Cell::new(0) };
}

pub fn prepare() {
    let work = |milliseconds: u32| run_all(Duration::from_millis(milliseconds.into()));
    on_slice(Closure::<dyn Fn(u32)>::new(work).into_js_value());
}

/// Runs a task's work whenever the page has time.
pub struct Worker(u64);

impl Worker {
    pub fn start(cx: JobContext, work: impl AsyncFnOnce(&JobContext) + 'static) -> Self {
        let id = NEXT_ID.replace(NEXT_ID.get() + 1);
        JOBS.with_borrow_mut(|jobs| jobs.insert(id, Job::new(cx, work)));
        request_slice();
        Self(id)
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

/// Shares `time` among the jobs.
pub fn run_all(time: Duration) {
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
        // One that stopped with time to spare is waiting for the store, whose answer will run it.
        if budget.is_spent() {
            request_slice();
        }
    }
}

fn take(id: u64) -> Option<Job<'static, ()>> {
    JOBS.with_borrow_mut(|jobs| jobs.remove(&id))
}
