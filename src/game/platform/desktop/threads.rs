//! The threads behind tasks and timers.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use vivarium_engine::Budget;
use vivarium_engine::job::{Job, JobContext};

use crate::game::platform::events::wake;

/// Runs a task's work on a thread of its own.
pub struct Worker {
    thread: Option<JoinHandle<()>>,
    cancelled: Arc<AtomicBool>,
}

impl Worker {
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

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
    }
}

/// Asks for a frame once `delay` has passed.
pub fn wake_after(delay: Duration) {
    static TIMER: LazyLock<Sender<Instant>> = LazyLock::new(|| {
        let (sender, receiver) = channel();
        thread::spawn(move || keep_time(&receiver));
        sender
    });
    if let Some(deadline) = Instant::now().checked_add(delay) {
        TIMER.send(deadline).ok();
    }
}

fn keep_time(requests: &Receiver<Instant>) {
    /// Waiting this much longer lets one frame serve many requests.
    const SLACK: Duration = Duration::from_millis(15);
    let mut deadlines = BTreeSet::new();
    loop {
        let wait = deadlines.first().map_or(Duration::MAX, |&first: &Instant| {
            (first + SLACK).saturating_duration_since(Instant::now())
        });
        if let Ok(deadline) = requests.recv_timeout(wait) {
            deadlines.insert(deadline);
        } else {
            deadlines = deadlines.split_off(&Instant::now());
            wake();
        }
    }
}
