//! Running an experiment's soups.

use serde::{Deserialize, Serialize};
use vivarium_analysis::experiment::{Experiment, ExperimentError, Sums, Table, restated, shared};
use vivarium_engine::{JobContext, Limit, Options};

use crate::pool::{Work, spare_cores};
use crate::shares::Shares;

type Outcome = Result<Sums, ExperimentError>;

/// An experiment that every spare core is working on. Dropping it cancels the work.
pub struct ExperimentRun {
    experiment: Experiment,
    options: Options,
    tasks: Shares<Outcome>,
    /// How many have yet to give their sums.
    left: usize,
    sums: Sums,
}

impl ExperimentRun {
    /// Starts `experiment`, unless it is beyond a limit.
    pub fn start(experiment: Experiment, options: Options) -> Result<Self, ExperimentError> {
        experiment.check()?;
        let shares = experiment.trials().min(spare_cores() as u64) as usize;
        let work = |share| ExperimentShare(experiment.clone(), share, shared(&options, shares));
        let tasks = Shares::start(shares, work);
        Ok(Self { experiment, options, tasks, left: shares, sums: Sums::default() })
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.tasks.progress()
    }

    /// The table, once. It is the same for any number of cores.
    pub fn poll(&mut self) -> Option<Result<Table, ExperimentError>> {
        loop {
            match self.tasks.poll()? {
                Ok(sums) => self.sums.add(&sums),
                Err(error) => return Some(Err(restated(error, &self.options))),
            }
            self.left -= 1;
            if self.left == 0 {
                return Some(Ok(Table::new(&self.experiment, &self.sums)));
            }
        }
    }
}

/// One of so many shares of an experiment's trials.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExperimentShare(Experiment, (usize, usize), Options);

impl Work for ExperimentShare {
    const SUBJECT: &str = "experiment";

    type Output = Outcome;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Outcome)) {
        let Self(experiment, (share, shares), options) = self;
        send(Sums::of(&experiment, (share as u64..).step_by(shares), &options, cx).await);
    }

    fn lost() -> Outcome {
        Err(Limit::WorkerLost.into())
    }
}
