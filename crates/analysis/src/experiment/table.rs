//! An experiment's results.

use vivarium_engine::Rule;
use vivarium_formats::Csv;

use super::density::Density;
use super::design::Experiment;
use super::sums::Sums;

/// The mean and spread of the population, by generation, for each setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The number of soups behind each point.
    pub soups: u64,
    /// Each rule with each density.
    pub settings: Vec<Setting>,
}

/// The results for one rule at one density.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// The rule.
    pub rule: Rule,
    /// The density.
    pub density: Density,
    /// In order of generation.
    pub points: Vec<Point>,
}

/// The soups' populations at one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// The generation.
    pub generation: u128,
    /// Their mean.
    pub mean: f64,
    /// Their sample standard deviation, which divides by one less than their number. One soup has none.
    pub deviation: Option<f64>,
}

impl Table {
    /// The table for the `sums` of all of an experiment's trials.
    pub fn new(experiment: &Experiment, sums: &Sums) -> Self {
        let count = u128::from(experiment.soups);
        let point = |(generation, &(sum, squares)): (u128, &(u128, u128))| {
            let variance = (count * squares - sum * sum) as f64 / (count * (count - 1)) as f64;
            let mean = sum as f64 / count as f64;
            Point { generation, mean, deviation: (count > 1).then(|| variance.sqrt()) }
        };
        let settings = experiment.settings().zip(sums.0.chunks(experiment.rows_per_setting()));
        let settings = settings.map(|((rule, density), sums)| Setting {
            rule: rule.clone(),
            density,
            points: experiment.sampled().zip(sums).map(point).collect(),
        });
        Self { soups: experiment.soups, settings: settings.collect() }
    }

    /// The table as CSV, with three decimals.
    pub fn csv(&self) -> String {
        let mut csv = Csv::default();
        for heading in ["generation", "mean", "deviation", "rule", "density", "soups"] {
            csv.text(heading);
        }
        csv.end_row();
        let decimal = |number: f64| format!("{number:.3}");
        for Setting { rule, density, points } in &self.settings {
            let rule = rule.to_string();
            for Point { generation, mean, deviation } in points {
                csv.number(generation).number(decimal(*mean)).optional(deviation.map(decimal));
                csv.text(&rule).number(density).number(self.soups).end_row();
            }
        }
        csv.take()
    }
}
