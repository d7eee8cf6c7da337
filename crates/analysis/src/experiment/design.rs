//! What an experiment runs, and the limits on it.

use std::num::NonZeroU128;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use vivarium_engine::{Grid, Pattern, Rule};

use super::density::Density;
use super::error::ExperimentError;
use crate::series::sampled;

/// The longest side of a soup.
pub const MOST_SIZE: u64 = 4096;
/// The most soups for each setting.
pub const MOST_SOUPS: u64 = 1_000_000;
/// The longest run. With [`MOST_SOUPS`], it keeps the sums of squares within 128 bits.
pub const MOST_GENERATIONS: u64 = 1_000_000;
/// The most pairs of a rule and a density.
pub const MOST_SETTINGS: u64 = 128;
/// The most rows in a table.
pub const MOST_ROWS: u64 = 500_000;

/// The same numbered soups, run under each rule at each density.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    /// Any text. It decides the soups.
    pub seed: String,
    /// How many soups to run for each setting. They are numbered from 0.
    pub soups: u64,
    /// A soup's side.
    pub size: u64,
    /// The rules.
    pub rules: Vec<Rule>,
    /// The densities.
    pub densities: Vec<Density>,
    /// How far each soup runs.
    pub generations: u64,
    /// The generations from one row to the next. The last generation has a row too.
    pub step: NonZeroU128,
}

impl Experiment {
    /// Fails if it is beyond a limit.
    pub fn check(&self) -> Result<(), ExperimentError> {
        check_size(self.size)?;
        let settings = (self.rules.len() as u64).saturating_mul(self.densities.len() as u64);
        if !(1..=MOST_SOUPS).contains(&self.soups) {
            Err(ExperimentError::Soups { most: MOST_SOUPS })
        } else if self.generations > MOST_GENERATIONS {
            Err(ExperimentError::Generations { most: MOST_GENERATIONS })
        } else if !(1..=MOST_SETTINGS).contains(&settings) {
            Err(ExperimentError::Settings { most: MOST_SETTINGS })
        } else if settings * self.rows_per_setting() as u64 > MOST_ROWS {
            Err(ExperimentError::Rows { most: MOST_ROWS })
        } else {
            Ok(())
        }
    }

    /// Each rule with each density, in the order of the table.
    pub fn settings(&self) -> impl Iterator<Item = (&Rule, Density)> {
        self.rules.iter().flat_map(|rule| self.densities.iter().map(move |&it| (rule, it)))
    }

    /// The number of runs in all: one for each soup of each setting.
    pub fn trials(&self) -> u64 {
        (self.rules.len() * self.densities.len()) as u64 * self.soups
    }

    /// The generations that have a row.
    pub(super) fn sampled(&self) -> impl Iterator<Item = u128> + use<> {
        sampled(self.generations.into(), self.step)
    }

    pub(super) fn rows_per_setting(&self) -> usize {
        u128::from(self.generations).div_ceil(self.step.get()) as usize + 1
    }
}

/// Soup `index` of `seed`: a square around the origin, in which each cell is alive with the chance
/// `density`.
pub fn soup(
    seed: &str,
    index: u64,
    size: u64,
    density: Density,
) -> Result<Pattern, ExperimentError> {
    check_size(size)?;
    // With no separator, soup 11 of "a" would be soup 1 of "a1".
    let hash = Sha256::digest(format!("{seed}\n{index}"));
    let (area, seeds) = (Grid::plane(size as u32, size as u32).area(), hash.as_chunks().0);
    let fill =
        |chance: f64, at: usize| Pattern::random(area, chance, u64::from_be_bytes(seeds[at]));
    // A fill's chance is a number of 256ths. Where two more overlap, they add what that leaves out.
    let coarse = (256.0 * density.fraction()).floor() / 256.0;
    let cells = fill(coarse, 0)?;
    if coarse == density.fraction() {
        return Ok(cells);
    }
    let missing = (density.fraction() - coarse) / (1.0 - coarse);
    let sparse = (256.0 * missing).ceil() / 256.0;
    Ok(cells.union(&fill(sparse, 1)?.intersection(&fill(missing / sparse, 2)?)))
}

fn check_size(size: u64) -> Result<(), ExperimentError> {
    (1..=MOST_SIZE).contains(&size).then_some(()).ok_or(ExperimentError::Size { most: MOST_SIZE })
}
