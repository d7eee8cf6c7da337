//! Tasks where there are threads. Many never end by themselves, so each has its own.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use vivarium_engine::Budget;
use vivarium_engine::job::{Job, JobContext};

/// Runs a task's work on a thread of its own.
pub struct Runner {
    thread: Option<JoinHandle<()>>,
    cancelled: Arc<AtomicBool>,
}

impl Runner {
    pub fn start(cx: JobContext, work: impl AsyncFnOnce(&JobContext) + Send + 'static) -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let flag = cancelled.clone();
        let thread = thread::spawn(move || {
            let cancelled = || flag.load(Relaxed);
            let mut job = Job::new(cx, work);
            while job.run(Budget::until(&cancelled)).is_none() && !cancelled() {
                thread::yield_now();
            }
        });
        Self { thread: Some(thread), cancelled }
    }

    pub fn join(&mut self) {
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
    }
}
