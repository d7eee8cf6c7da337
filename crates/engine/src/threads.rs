//! The pool of threads that the engines and the soup search work on. A browser has only one thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use rayon::{ThreadPool as Threads, join};

/// How many threads to use, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ThreadCount {
    /// Up to this many, or 0 for no limit, but at most one a core, and only where it pays.
    AtMost(usize),
    /// This many, whatever the machine and however little there is to do. It is for tests.
    Exactly(usize),
    /// As many jobs, which take turns on the caller's thread. It shows how well work would be
    /// shared on a larger machine, and does the same every time.
    InTurns(usize),
}

/// Threads that start when they are first needed. If the system will not start them, the caller's
/// thread does the work.
///
/// ```
/// use vivarium_engine::{ThreadCount, ThreadPool};
///
/// let mut pool = ThreadPool::new(ThreadCount::AtMost(4));
/// let mut workers = vec![0; pool.size()];
/// pool.run(&mut workers, |number, worker| *worker = number);
///
/// assert!(workers.into_iter().eq(0..pool.size()));
/// ```
pub struct ThreadPool {
    pub(crate) count: ThreadCount,
    /// Unknown until the threads have started.
    size: Option<usize>,
    threads: Option<Arc<Threads>>,
}

impl ThreadPool {
    /// A pool with no threads yet.
    pub fn new(count: ThreadCount) -> Self {
        Self { count, size: None, threads: None }
    }

    /// How many jobs can run at once, the caller's included. The first call starts the threads.
    pub fn size(&mut self) -> usize {
        self.size.unwrap_or_else(|| self.start(1))
    }

    /// The threads, for work that moves onto them while the caller waits.
    pub(crate) fn threads(&mut self) -> Option<Arc<Threads>> {
        self.size.unwrap_or_else(|| self.start(0));
        self.threads.clone()
    }

    /// Starts as many threads as there can be jobs, less those of the `caller`.
    #[cfg_attr(target_arch = "wasm32", allow(unused_variables, reason = "none starts"))]
    fn start(&mut self, caller: usize) -> usize {
        let wanted = match self.count {
            ThreadCount::AtMost(1) => 1,
            ThreadCount::AtMost(most) => threads_within(most),
            ThreadCount::Exactly(threads) => threads,
            ThreadCount::InTurns(jobs) => return *self.size.insert(jobs),
        };
        #[cfg(not(target_arch = "wasm32"))]
        if wanted > 1 {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(wanted - caller);
            self.threads = builder.build().ok().map(Arc::new);
        }
        *self.size.insert(if self.threads.is_some() { wanted } else { 1 })
    }

    /// Calls `work` once with each job and its number. The first runs on the caller's thread, and
    /// so do the others unless [`size`](Self::size) has been called.
    pub fn run<T: Send>(&self, jobs: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        #[cfg(not(target_arch = "wasm32"))]
        if let (Some(threads), [first, others @ ..]) = (&self.threads, &mut *jobs)
            && !others.is_empty()
        {
            let work = &work;
            return threads.in_place_scope(|scope| {
                for (number, job) in (1..).zip(others) {
                    scope.spawn(move |_| work(number, job));
                }
                work(0, first);
            });
        }
        jobs.iter_mut().enumerate().for_each(|(number, job)| work(number, job));
    }

    /// Calls `work` with each job over and over, until one of them sets `is_over`.
    pub(crate) fn repeat<T: Send>(
        &self,
        jobs: &mut [T],
        is_over: &AtomicBool,
        work: impl Fn(usize, &mut T) + Sync,
    ) {
        let takes_turns = matches!(self.count, ThreadCount::InTurns(_));
        while !is_over.load(Relaxed) {
            self.run(jobs, |number, job| {
                work(number, job);
                while !takes_turns && !is_over.load(Relaxed) {
                    work(number, job);
                }
            });
        }
    }
}

/// One thread a core, but no more than `most` unless that is 0. More would only add contention.
pub fn threads_within(most: usize) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if most == 0 { cores } else { most.min(cores) }
}

/// A browser never has any.
#[cfg(target_arch = "wasm32")]
pub(crate) enum Threads {}

#[cfg(target_arch = "wasm32")]
impl Threads {
    pub fn install<T>(&self, _: impl FnOnce() -> T) -> T {
        match *self {}
    }
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}
