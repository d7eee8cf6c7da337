//! The pool of threads that the engines and the soup search work on. A browser has only one thread.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::*;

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
    threads: Option<Threads>,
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
    pub(crate) fn threads(&mut self) -> Option<&Threads> {
        self.size.unwrap_or_else(|| self.start(0));
        self.threads.as_ref()
    }

    /// Starts as many threads as there can be jobs, less those of the `caller`.
    fn start(&mut self, caller: usize) -> usize {
        let wanted = match self.count {
            ThreadCount::AtMost(1) => 1,
            ThreadCount::AtMost(most) => threads_within(most),
            ThreadCount::Exactly(threads) => threads,
            ThreadCount::InTurns(jobs) => return *self.size.insert(jobs),
        };
        self.threads = if wanted > 1 { Threads::start(wanted - caller) } else { None };
        *self.size.insert(if self.threads.is_some() { wanted } else { 1 })
    }

    /// Calls `work` once with each job and its number. The first runs on the caller's thread, and
    /// so do the others unless [`size`](Self::size) has been called.
    pub fn run<T: Send>(&self, jobs: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        match (&self.threads, jobs) {
            (Some(threads), [first, others @ ..]) if !others.is_empty() => {
                threads.run(first, others, &work);
            }
            (_, jobs) => jobs.iter_mut().enumerate().for_each(|(number, job)| work(number, job)),
        }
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

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::sync::Arc;

    pub use rayon::join;

    #[derive(Clone)]
    pub struct Threads(Arc<rayon::ThreadPool>);

    impl Threads {
        pub fn start(count: usize) -> Option<Self> {
            rayon::ThreadPoolBuilder::new().num_threads(count).build().ok().map(Arc::new).map(Self)
        }

        /// Runs `work` on one of the threads, where `join` can use the others.
        pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
            self.0.install(work)
        }

        pub fn run<T: Send>(
            &self,
            first: &mut T,
            others: &mut [T],
            work: &(impl Fn(usize, &mut T) + Sync),
        ) {
            self.0.in_place_scope(|scope| {
                for (number, job) in (1..).zip(others) {
                    scope.spawn(move |_| work(number, job));
                }
                work(0, first);
            });
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod browser {
    #[derive(Clone)]
    pub enum Threads {}

    impl Threads {
        pub fn start(_: usize) -> Option<Self> {
            None
        }

        pub fn install<T>(&self, _: impl FnOnce() -> T) -> T {
            match *self {}
        }

        pub fn run<T>(&self, _: &mut T, _: &mut [T], _: &impl Fn(usize, &mut T)) {}
    }

    pub fn join(first: impl FnOnce(), second: impl FnOnce()) {
        first();
        second();
    }
}
