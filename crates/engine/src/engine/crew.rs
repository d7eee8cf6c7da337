//! Threads that each run their own copy of a job, the caller's among them. A browser has only one.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// How many threads to use, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Staffing {
    /// Up to this many, or 0 for no limit, but at most one a core, and only where it pays.
    AtMost(usize),
    /// This many, whatever the machine and however little there is to do. It is for tests.
    Exactly(usize),
    /// As many jobs, which take turns on the caller's thread. It shows how well work would be
    /// shared on a larger machine, and does the same every time.
    InTurns(usize),
}

pub struct Crew {
    staffing: Staffing,
    /// Unknown until it is first needed.
    size: Option<usize>,
    /// All but the caller's thread.
    #[cfg(not(target_arch = "wasm32"))]
    pool: Option<rayon::ThreadPool>,
}

impl Crew {
    pub fn new(staffing: Staffing) -> Self {
        Self {
            staffing,
            size: None,
            #[cfg(not(target_arch = "wasm32"))]
            pool: None,
        }
    }

    /// Whether even the smallest work is to be shared.
    pub fn is_eager(&self) -> bool {
        matches!(self.staffing, Staffing::Exactly(_))
    }

    pub fn takes_turns(&self) -> bool {
        matches!(self.staffing, Staffing::InTurns(_))
    }

    /// How many jobs can run at once. The first call starts the threads.
    pub fn size(&mut self) -> usize {
        let size = self.size.unwrap_or_else(|| match self.staffing {
            Staffing::AtMost(1) => 1,
            Staffing::AtMost(most) => self.start(threads_within(most)),
            Staffing::Exactly(threads) => self.start(threads),
            Staffing::InTurns(jobs) => jobs,
        });
        *self.size.insert(size)
    }

    /// If the system will not start threads, one does the work.
    fn start(&mut self, threads: usize) -> usize {
        #[cfg(not(target_arch = "wasm32"))]
        if threads > 1 {
            self.pool = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
            return if self.pool.is_some() { threads } else { 1 };
        }
        threads.min(1)
    }

    /// Calls `work` once with each job and its number. The first is the caller's.
    pub fn run<T: Send>(&self, jobs: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        #[cfg(not(target_arch = "wasm32"))]
        if let (Some(pool), [first, others @ ..]) = (&self.pool, &mut *jobs)
            && !others.is_empty()
        {
            let work = &work;
            return pool.in_place_scope(|scope| {
                for (number, job) in (1..).zip(others) {
                    scope.spawn(move |_| work(number, job));
                }
                work(0, first);
            });
        }
        jobs.iter_mut().enumerate().for_each(|(number, job)| work(number, job));
    }

    /// Calls `work` with each job over and over, until one of them sets `is_over`.
    pub fn repeat<T: Send>(
        &self,
        jobs: &mut [T],
        is_over: &AtomicBool,
        work: impl Fn(usize, &mut T) + Sync,
    ) {
        while !is_over.load(Relaxed) {
            self.run(jobs, |number, job| {
                work(number, job);
                while !self.takes_turns() && !is_over.load(Relaxed) {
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
