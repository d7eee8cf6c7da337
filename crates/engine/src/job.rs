//! Long work that runs in slices, reports progress and can be cancelled.
//!
//! A thread that reads a large file or takes a census must still take messages, or draw. Such work
//! is an `async fn` that awaits [`JobContext::yield_now`] about once a millisecond: the compiler
//! writes the state machine, and no executor is involved. A [`Job`] runs it for as long as a
//! [`Budget`] lasts, and dropping the job cancels it.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::task::{Context, Poll, Waker};

use crate::{Budget, Halt, Limit, Simulation};

/// The handle through which a piece of work yields and reports its progress.
#[derive(Clone, Default)]
pub struct JobContext {
    shared: Arc<Shared>,
    is_muted: bool,
}

#[derive(Default)]
struct Shared {
    progress_bits: AtomicU32,
    /// Set when the work yields, so that the runner can tell that from a wait for storage, which
    /// polling again would not shorten.
    is_yielding: AtomicBool,
}

impl JobContext {
    /// Records the share of the work that is done, from 0 to 1.
    pub fn report(&self, done: f32) {
        if !self.is_muted {
            self.shared.progress_bits.store(done.to_bits(), Relaxed);
        }
    }

    /// A handle for a part of the work, whose own progress is not the whole's.
    pub fn muted(&self) -> Self {
        Self { is_muted: true, ..self.clone() }
    }

    /// The share last reported.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress_bits.load(Relaxed))
    }

    /// Yields to the runner, which resumes the work if its budget is not spent.
    pub async fn yield_now(&self) {
        let mut has_yielded = false;
        poll_fn(|_| {
            if std::mem::replace(&mut has_yielded, true) {
                return Poll::Ready(());
            }
            self.shared.is_yielding.store(true, Relaxed);
            Poll::Pending
        })
        .await;
    }

    /// Advances a simulation, and yields each time the engine has checked its budget a few times.
    pub async fn advance(
        &self,
        simulation: &mut Simulation,
        generations: u128,
    ) -> Result<(), Limit> {
        let mut left = generations;
        loop {
            let progress = one_slice(|budget| simulation.advance(left, budget));
            left -= progress.generations;
            match progress.halt {
                None => return Ok(()),
                Some(Halt::Limit(limit)) => return Err(limit),
                Some(Halt::OutOfTime) => self.yield_now().await,
            }
        }
    }
}

/// Gives an engine the budget for about a millisecond.
pub fn one_slice<T>(work: impl FnOnce(Budget) -> T) -> T {
    const CHECKS_PER_YIELD: u32 = 8;
    let checks = AtomicU32::new(0);
    work(Budget::until(&|| checks.fetch_add(1, Relaxed) >= CHECKS_PER_YIELD))
}

/// A piece of work in progress.
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    cx: JobContext,
}

impl<'a, T> Job<'a, T> {
    /// Prepares `work`. Nothing runs until [`Job::run`].
    pub fn new(cx: JobContext, work: impl AsyncFnOnce(&JobContext) -> T + 'a) -> Self {
        let inner = cx.clone();
        Self { work: Box::pin(async move { work(&inner).await }), cx }
    }

    /// Runs at least one slice, and more while the budget lasts. A job that has returned its
    /// result must not be run again.
    pub fn run(&mut self, budget: Budget) -> Option<T> {
        loop {
            if let Poll::Ready(result) = poll(self.work.as_mut()) {
                return Some(result);
            }
            if !self.cx.shared.is_yielding.swap(false, Relaxed) || budget.is_spent() {
                return None;
            }
        }
    }
}

/// Runs `work` to its end in one go.
pub fn finish<T>(work: impl AsyncFnOnce(&JobContext) -> T) -> T {
    let cx = JobContext::default();
    let mut work = pin!(work(&cx));
    loop {
        if let Poll::Ready(result) = poll(work.as_mut()) {
            return result;
        }
    }
}

fn poll<F: Future + ?Sized>(work: Pin<&mut F>) -> Poll<F::Output> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_runs_one_slice_at_a_time() {
        let cx = JobContext::default();
        let mut job = Job::new(cx.clone(), async |cx: &JobContext| {
            cx.report(0.5);
            cx.yield_now().await;
            "done"
        });
        assert_eq!(job.run(Budget::until(&|| true)), None);
        assert_eq!(cx.progress(), 0.5);
        assert_eq!(job.run(Budget::until(&|| true)), Some("done"));
    }

    #[test]
    fn a_job_that_waits_gives_its_budget_back() {
        let mut job = Job::new(JobContext::default(), async |_: &JobContext| {
            std::future::pending::<()>().await
        });
        assert_eq!(job.run(Budget::unlimited()), None);
    }
}
