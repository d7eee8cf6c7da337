//! Long work that never holds up its caller: on threads where there are threads, and otherwise in
//! slices that the host hands out.

#[cfg_attr(not(target_arch = "wasm32"), path = "threads.rs")]
#[cfg_attr(target_arch = "wasm32", path = "slices.rs")]
mod worker;

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Mutex, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use vivarium_engine::JobContext;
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

/// Long work as data. It runs in the same way on every kind of worker.
pub trait Work: Serialize + DeserializeOwned + Send + 'static {
    /// What it finds.
    type Output: Send + 'static;

    /// Does the work, and hands each result to `send`. Most kinds have only one.
    fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) -> impl Future<Output = ()>;
}

/// A piece of work in progress. Dropping it cancels the work when it next yields.
pub struct Task<T> {
    worker: Worker,
    cx: JobContext,
    /// The results, and then a `None`, which drops this. The mutex only makes the task `Sync`.
    results: Option<Mutex<Receiver<Option<T>>>>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`.
    pub fn start(work: impl Work<Output = T>) -> Self {
        Self::with_results(async move |cx, send| work.run(cx, send).await)
    }

    /// Starts work that needs something of this program's, such as its store.
    pub fn spawn(work: impl AsyncFnOnce(&JobContext) -> T + Send + 'static) -> Self {
        Self::with_results(async move |cx, send| send(work(cx).await))
    }

    fn with_results(work: impl AsyncFnOnce(&JobContext, &dyn Fn(T)) + Send + 'static) -> Self {
        let ((sender, receiver), cx) = (channel(), JobContext::default());
        let worker = Worker::start(cx.clone(), async move |cx: &JobContext| {
            let send = |result| {
                sender.send(Some(result)).ok();
                announce_news();
            };
            work(cx, &send).await;
            sender.send(None).ok();
        });
        Self { worker, cx, results: Some(Mutex::new(receiver)) }
    }

    /// The next result, if there is one yet.
    pub fn poll(&mut self) -> Option<T> {
        match self.results.as_mut()?.get_mut().ok()?.try_recv() {
            Ok(Some(result)) => return Some(result),
            Ok(None) => self.results = None,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => panic!("a task panicked"),
        }
        None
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
