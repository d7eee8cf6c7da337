//! Experiments: the mean and spread of the population of many seeded soups.

mod density;
mod design;
mod error;
mod sums;
mod table;

use std::iter::repeat_with;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use density::Density;
pub use design::{
    Experiment, MOST_GENERATIONS, MOST_ROWS, MOST_SETTINGS, MOST_SIZE, MOST_SOUPS, soup,
};
pub use error::ExperimentError;
pub use sums::Sums;
pub use table::{Point, Setting, Table};
use vivarium_engine::{Budget, JobContext, Memory, Options};

use crate::shares::in_shares;

impl Experiment {
    /// Runs every soup, on as many threads as `options` allow. They share its memory limit.
    pub fn run(&self, options: &Options) -> Result<Table, ExperimentError> {
        self.run_watched(options, &JobContext::default(), Budget::unlimited())
            .expect("an unlimited budget is never spent")
    }

    /// The same, with progress in `cx`. It gives up with `None` once the budget is spent.
    pub fn run_watched(
        &self,
        options: &Options,
        cx: &JobContext,
        budget: Budget,
    ) -> Option<Result<Table, ExperimentError>> {
        if let Err(error) = self.check() {
            return Some(Err(error));
        }
        let most = self.trials() as usize;
        let threads = if options.threads == 0 { most } else { options.threads.min(most) };
        let next = AtomicU64::new(0);
        let results = in_shares(threads, cx, budget, Result::is_err, async |(_, shares), cx| {
            let trials = repeat_with(|| next.fetch_add(1, Relaxed));
            Sums::of(self, trials, &shared(options, shares), cx).await
        });
        let mut all = Sums::default();
        for result in results.iter().flatten() {
            match result {
                Ok(sums) => all.add(sums),
                Err(error) => return Some(Err(restated(error.clone(), options))),
            }
        }
        results.iter().all(Option::is_some).then(|| Ok(Table::new(self, &all)))
    }
}

/// The options for one of so many `shares` that run at once.
pub fn shared(options: &Options, shares: usize) -> Options {
    let memory_mib = (options.memory_mib / shares as u64).max(1);
    Options { threads: 1, memory_mib, ..options.clone() }
}

/// A share's error, with the whole memory limit in place of its part.
pub fn restated(error: ExperimentError, whole: &Options) -> ExperimentError {
    match error {
        ExperimentError::Limit { limit } => Memory::new(whole.memory_mib).restate(limit).into(),
        error => error,
    }
}
