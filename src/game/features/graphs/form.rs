//! What the player has filled in for an experiment.

use std::num::NonZeroU128;

use bevy::prelude::*;
use vivarium_analysis::experiment::{Density, Experiment};
use vivarium_engine::{Rule, RuleError, RuleFile};
use vivarium_formats::Reader;

/// A longer experiment has a row for every 2nd, 3rd, 4th… generation.
const MOST_STEPS: u32 = 2000;

#[derive(Resource)]
pub struct ExperimentForm {
    /// Whether it compares `rules` at one density, or else densities under the board's rule.
    pub compares_rules: bool,
    /// With semicolons between them, since a rule may have commas and spaces in it.
    pub rules: String,
    /// These four are in per cent.
    pub density: u32,
    pub lowest: u32,
    pub highest: u32,
    pub density_step: u32,
    pub soups: u32,
    pub size: u32,
    pub generations: u32,
    pub seed: String,
}

impl Default for ExperimentForm {
    fn default() -> Self {
        Self {
            compares_rules: false,
            rules: "B3/S23; B36/S23; B3678/S34678".into(),
            density: 50,
            lowest: 10,
            highest: 70,
            density_step: 20,
            soups: 20,
            size: 64,
            generations: 1000,
            seed: "vivarium".into(),
        }
    }
}

impl ExperimentForm {
    pub(super) fn experiment(
        &self,
        rule: &Rule,
        files: &[RuleFile],
    ) -> Result<Experiment, RuleError> {
        let (rules, densities) = if self.compares_rules {
            let texts = self.rules.split(';').map(str::trim).filter(|text| !text.is_empty());
            let rules = texts.map(|text| Reader::new().rule_files(files).parse_rule(text));
            (rules.collect::<Result<_, _>>()?, vec![Density::percent(self.density)])
        } else {
            let range = self.lowest.min(self.highest)..=self.highest.max(self.lowest);
            let percents = range.step_by(self.density_step.max(1) as usize);
            (vec![rule.clone()], percents.map(Density::percent).collect())
        };
        let step = NonZeroU128::new(self.generations.div_ceil(MOST_STEPS).into());
        Ok(Experiment {
            seed: self.seed.clone(),
            soups: self.soups.into(),
            size: self.size.into(),
            rules,
            densities,
            generations: self.generations.into(),
            step: step.unwrap_or(NonZeroU128::MIN),
        })
    }
}
