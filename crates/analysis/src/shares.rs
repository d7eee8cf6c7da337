//! Running one share of a job on each thread.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use vivarium_engine::job::Job;
use vivarium_engine::{Budget, JobContext, ThreadCount, ThreadPool};

/// Runs `work` on up to so many `threads`, or one a core for 0. Each is told which of how many
/// shares it has, and the first reports its progress to `cx`.
///
/// A share has no result if the budget ran out first, or if another's result `is_final`.
pub fn in_shares<T: Send>(
    threads: usize,
    cx: &JobContext,
    budget: Budget,
    is_final: impl Fn(&T) -> bool + Sync,
    work: impl AsyncFn((usize, usize), &JobContext) -> T + Sync,
) -> Vec<Option<T>> {
    let mut pool = ThreadPool::new(ThreadCount::AtMost(threads));
    let (shares, is_over) = (pool.size(), AtomicBool::new(false));
    let mut results = Vec::from_iter((0..shares).map(|_| None));
    pool.run(&mut results, |share, result| {
        let cx = if share == 0 { cx.clone() } else { JobContext::default() };
        let mut job = Job::new(cx, async |cx: &_| work((share, shares), cx).await);
        *result = job.run(Budget::until(&|| is_over.load(Relaxed) || budget.is_spent()));
        is_over.fetch_or(result.as_ref().is_none_or(&is_final), Relaxed);
    });
    results
}
