//! Long work that never holds up its caller: on threads where there are threads, and otherwise in
//! slices that the host hands out.

#[cfg_attr(not(target_arch = "wasm32"), path = "threads.rs")]
#[cfg_attr(target_arch = "wasm32", path = "slices.rs")]
mod worker;

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Mutex, OnceLock};

use vivarium_engine::job::JobContext;
use worker::Worker;
#[cfg(target_arch = "wasm32")]
pub use worker::{on_slice_wanted, run_slice};

static ON_NEWS: OnceLock<fn()> = OnceLock::new();

/// Has `wake` called, from any thread, whenever the background has something new to take in.
pub fn on_news(wake: fn()) {
    ON_NEWS.get_or_init(|| wake);
}

pub(crate) fn announce_news() {
    ON_NEWS.get().inspect(|wake| wake());
}

/// A piece of work in progress. Dropping it cancels the work when it next yields.
pub struct Task<T> {
    worker: Worker,
    cx: JobContext,
    /// `None` once the result is taken. The mutex only makes the task `Sync`.
    result: Option<Mutex<Receiver<T>>>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`.
    pub fn spawn(work: impl AsyncFnOnce(&JobContext) -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let cx = JobContext::default();
        let worker = Worker::start(cx.clone(), async move |cx: &JobContext| {
            sender.send(work(cx).await).ok();
            announce_news();
        });
        Self { worker, cx, result: Some(Mutex::new(receiver)) }
    }

    /// Returns the result, once.
    pub fn poll(&mut self) -> Option<T> {
        let receiver = self.result.as_mut()?.get_mut().ok()?;

        match receiver.try_recv() {
            Ok(result) => {
                self.result = None;
                Some(result)
            }
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("a task panicked"),
        }
    }

    /// Polls the task in `slot`, and empties that once it has the result.
    pub fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_mut()?.poll()?;
        *slot = None;
        Some(result)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.cx.progress()
    }

    /// Waits for the result. A browser cannot wait for storage, and gives `None`.
    pub fn finish(mut self) -> Option<T> {
        self.worker.join();
        self.poll()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_gives_its_result() {
        let task = Task::spawn(async |cx| {
            cx.yield_now().await;
            7
        });
        assert_eq!(task.finish(), Some(7));
    }

    #[test]
    fn dropping_a_task_ends_its_work() {
        let (alive, watcher) = channel();
        let task = Task::spawn(async move |cx| {
            alive.send(()).unwrap();
            loop {
                cx.yield_now().await;
            }
        });
        watcher.recv().unwrap();
        drop::<Task<()>>(task);
        assert!(watcher.recv().is_err());
    }
}
