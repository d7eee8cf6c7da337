//! Running soups, and adding up their populations.
//!
//! The sums are whole numbers, so they are the same in any order, however the soups are shared out.

use serde::{Deserialize, Serialize};
use vivarium_engine::{JobContext, Options, Simulation};

use super::design::{Experiment, soup};
use super::error::ExperimentError;

/// For each row of a table, the sum of some soups' populations and the sum of their squares.
#[derive(Default, Serialize, Deserialize)]
pub struct Sums(pub(super) Vec<(u128, u128)>);

impl Sums {
    /// Runs those of the experiment's [trials](Experiment::trials) that are listed. The progress is
    /// that of the whole, if others keep pace with the rest.
    pub async fn of(
        experiment: &Experiment,
        trials: impl Iterator<Item = u64>,
        options: &Options,
        cx: &JobContext,
    ) -> Result<Self, ExperimentError> {
        experiment.check()?;
        let Experiment { seed, soups, size, .. } = experiment;
        let (settings, rows) =
            (Vec::from_iter(experiment.settings()), experiment.rows_per_setting());
        let mut sums = vec![(0, 0); settings.len() * rows];
        for trial in trials.take_while(|&trial| trial < experiment.trials()) {
            // The settings take turns, which keeps the progress even where some are slower.
            let (index, setting) = (trial / settings.len() as u64, trial % settings.len() as u64);
            let (rule, density) = settings[setting as usize];
            let cells = soup(seed, index, *size, density)?;
            let mut simulation = Simulation::with_options(&cells, rule, options.clone())?;
            let own = sums[setting as usize * rows..].iter_mut();
            for (row, (generation, (sum, squares))) in experiment.sampled().zip(own).enumerate() {
                let gap = generation - simulation.generation();
                cx.advance(&mut simulation, gap).await?;
                let population = simulation.population();
                *sum += population;
                *squares += population * population;
                let done = trial as f32 + row as f32 / rows as f32;
                cx.report(done / (soups * settings.len() as u64) as f32);
                cx.yield_now().await;
            }
        }
        Ok(Self(sums))
    }

    /// Adds the sums of other trials of the same experiment.
    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), (0, 0));
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = (ours.0 + theirs.0, ours.1 + theirs.1);
        }
    }
}
