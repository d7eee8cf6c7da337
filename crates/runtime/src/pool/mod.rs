//! Long work that never holds up its caller. Where there are threads, it runs on them. In a browser,
//! [`Work`] goes to Workers, and other tasks run in slices that the host hands out.

#[cfg_attr(not(target_arch = "wasm32"), path = "threads.rs")]
#[cfg_attr(target_arch = "wasm32", path = "slices.rs")]
mod runner;
mod workers;

use std::future::poll_fn;
use std::sync::mpsc::{TryRecvError, channel};
use std::sync::{Mutex, OnceLock};
use std::task::Poll;

use runner::Runner;
#[cfg(target_arch = "wasm32")]
pub use runner::{on_slice_wanted, run_slice};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vivarium_engine::JobContext;
pub use workers::{Connection, Lost, Program, Workers, use_workers};
pub(crate) use workers::{Reply, encode, receive, request, workers};

static ON_NEWS: OnceLock<fn()> = OnceLock::new();

/// Has `wake` called, from any thread, whenever the background has something new to take in.
pub fn on_news(wake: fn()) {
    ON_NEWS.get_or_init(|| wake);
}

pub(crate) fn announce_news() {
    ON_NEWS.get().inspect(|wake| wake());
}

/// Among how many tasks to share work that can be shared: one for every core but one.
pub fn spare_cores() -> usize {
    let threads = || std::thread::available_parallelism().map_or(1, usize::from);
    workers().map_or_else(threads, Workers::cores).max(2) - 1
}

/// Long work as data. It runs in the same way on a thread and in a Worker.
pub trait Work: Serialize + DeserializeOwned + Send + 'static {
    /// What a [`Server`](crate::Server) knows it by.
    const SUBJECT: &str;

    /// The server that does it.
    const PROGRAM: Program = Program::Common;

    /// What it finds.
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Does the work, and hands each result to `send`. Most kinds have only one.
    fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) -> impl Future<Output = ()>;

    /// The last result, if its Worker is lost.
    fn lost() -> Self::Output;
}

/// A piece of work in progress. Dropping it cancels the work when it next yields.
pub struct Task<T> {
    /// `None` in a Worker.
    runner: Option<Runner>,
    cx: JobContext,
    /// Gives the results, and then a `None`, which drops this. The mutex only makes the task `Sync`.
    results: Option<Mutex<Results<T>>>,
}

type Results<T> = Box<dyn FnMut() -> Poll<Option<T>> + Send>;

impl<T: Send + 'static> Task<T> {
    /// Starts `work`.
    pub fn start(work: impl Work<Output = T>) -> Self
    where
        T: DeserializeOwned,
    {
        match workers() {
            Some(workers) => Self::in_worker(&work, workers),
            None => Self::here(async move |cx, send| work.run(cx, send).await),
        }
    }

    /// Starts work that needs something of this program's, such as its store.
    pub fn spawn(work: impl AsyncFnOnce(&JobContext) -> T + Send + 'static) -> Self {
        Self::here(async move |cx, send| send(work(cx).await))
    }

    fn here(work: impl AsyncFnOnce(&JobContext, &dyn Fn(T)) + Send + 'static) -> Self {
        let ((sender, receiver), cx) = (channel(), JobContext::default());
        let runner = Runner::start(cx.clone(), async move |cx: &JobContext| {
            let send = |result| {
                sender.send(Some(result)).ok();
                announce_news();
            };
            work(cx, &send).await;
            sender.send(None).ok();
        });
        let results = move || match receiver.try_recv() {
            Ok(result) => Poll::Ready(result),
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => panic!("a task panicked"),
        };
        Self { runner: Some(runner), cx, results: Some(Mutex::new(Box::new(results))) }
    }

    fn in_worker<W: Work<Output = T>>(work: &W, workers: &dyn Workers) -> Self
    where
        T: DeserializeOwned,
    {
        let (connection, cx) = (workers.start(W::PROGRAM), JobContext::default());
        connection.send(request(W::SUBJECT, work));
        let (progress, mut is_lost) = (cx.clone(), false);
        let results = move || {
            while !is_lost {
                match receive(&*connection) {
                    Ok(None) => return Poll::Pending,
                    Ok(Some(Reply::Progress(done))) => progress.report(done),
                    Ok(Some(Reply::Result(result))) => return Poll::Ready(Some(result)),
                    Ok(Some(Reply::Done)) => break,
                    Err(Lost) => {
                        is_lost = true;
                        return Poll::Ready(Some(W::lost()));
                    }
                }
            }
            Poll::Ready(None)
        };
        Self { runner: None, cx, results: Some(Mutex::new(Box::new(results))) }
    }

    /// The next result, if there is one yet.
    pub fn poll(&mut self) -> Option<T> {
        let Poll::Ready(result) = self.results.as_mut()?.get_mut().ok()?() else { return None };
        self.results.take_if(|_| result.is_none());
        result
    }

    /// Whether its last result has been taken, and it has ended.
    pub fn is_finished(&self) -> bool {
        self.results.is_none()
    }

    /// Awaits the next result from within another task, whose progress is then this one's.
    pub async fn next(&mut self, cx: &JobContext) -> T {
        poll_fn(|_| {
            cx.report(self.progress());
            self.poll().map_or(Poll::Pending, Poll::Ready)
        })
        .await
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

    /// Waits for the result. A browser cannot wait for storage or a Worker, and gives `None`.
    pub fn finish(mut self) -> Option<T> {
        self.runner.iter_mut().for_each(Runner::join);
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
