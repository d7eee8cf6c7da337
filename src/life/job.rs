//! Long work that runs in slices, reports progress and can be cancelled.
//!
//! A browser gives the game one thread, so reading a large file or taking a census has to share
//! it with drawing. Such work is an `async fn` that awaits [`Pace::breathe`] about once a
//! millisecond: the compiler writes the state machine, and no executor is involved. A [`Job`]
//! runs it for as long as a [`Budget`] lasts, and dropping the job cancels it.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use super::{Budget, Halt, Limit, Simulation};

/// The link between a piece of work and whoever runs it.
#[derive(Clone, Default)]
pub struct Pace(Arc<Shared>);

#[derive(Default)]
struct Shared {
    progress_bits: AtomicU32,
    /// Tells a pause for breath from a wait for storage, which polling again would not shorten.
    breathing: AtomicBool,
}

impl Pace {
    /// Records the share of the work that is done, from 0 to 1.
    pub fn report(&self, done: f32) {
        self.0.progress_bits.store(done.to_bits(), Relaxed);
    }

    /// The share last reported.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.0.progress_bits.load(Relaxed))
    }

    /// Lets the runner look at its budget.
    pub async fn breathe(&self) {
        let mut rested = false;
        poll_fn(|_| {
            if std::mem::replace(&mut rested, true) {
                return Poll::Ready(());
            }
            self.0.breathing.store(true, Relaxed);
            Poll::Pending
        })
        .await;
    }

    /// Advances a simulation, with a breath after every few of the engine's looks at its budget.
    pub async fn advance(
        &self,
        simulation: &mut Simulation,
        generations: u128,
    ) -> Result<(), Limit> {
        const LOOKS_PER_BREATH: u32 = 8;
        let mut left = generations;
        loop {
            let looks = AtomicU32::new(0);
            let spent = || looks.fetch_add(1, Relaxed) >= LOOKS_PER_BREATH;
            let progress = simulation.advance(left, Budget::until(&spent));
            left -= progress.generations;
            match progress.halt {
                None => return Ok(()),
                Some(Halt::Limit(limit)) => return Err(limit),
                Some(Halt::OutOfTime) => self.breathe().await,
            }
        }
    }
}

/// A piece of work in progress.
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    pace: Pace,
}

impl<'a, T> Job<'a, T> {
    /// Prepares `work`. Nothing runs until [`Job::run`].
    pub fn new(pace: Pace, work: impl AsyncFnOnce(&Pace) -> T + 'a) -> Self {
        let inner = pace.clone();
        Self { work: Box::pin(async move { work(&inner).await }), pace }
    }

    /// Runs at least one slice, and more while the budget lasts. A job that has returned its
    /// result must not be run again.
    pub fn run(&mut self, budget: Budget) -> Option<T> {
        loop {
            if let Poll::Ready(result) = poll(self.work.as_mut()) {
                return Some(result);
            }
            if !self.pace.0.breathing.swap(false, Relaxed) || budget.is_spent() {
                return None;
            }
        }
    }
}

/// Runs `work` to its end in one go.
pub fn finish<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    let pace = Pace::default();
    let mut work = pin!(work(&pace));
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
        let pace = Pace::default();
        let mut job = Job::new(pace.clone(), async |pace: &Pace| {
            pace.report(0.5);
            pace.breathe().await;
            "done"
        });
        assert_eq!(job.run(Budget::until(&|| true)), None);
        assert_eq!(pace.progress(), 0.5);
        assert_eq!(job.run(Budget::until(&|| true)), Some("done"));
    }

    #[test]
    fn a_job_that_waits_gives_its_budget_back() {
        let mut job =
            Job::new(Pace::default(), async |_: &Pace| std::future::pending::<()>().await);
        assert_eq!(job.run(Budget::unlimited()), None);
    }
}
