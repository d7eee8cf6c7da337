//! `vivarium-cli experiment`: the mean and spread of the population of many soups, as CSV.

use std::num::NonZeroU128;

use clap::Args;
use vivarium_analysis::experiment::{self, Density, ExperimentError};
use vivarium_engine::Budget;

use super::machine::Resources;
use super::number::{count, side, step};
use super::output::{self, Failure};
use super::progress;
use super::rules::RuleList;
use super::soup::USUAL_SIZE;

/// Run many seeded soups at several densities or under several rules, and print the mean and
/// standard deviation of their populations, as CSV
#[derive(Args)]
pub struct Experiment {
    /// Any text. `soup` gives the same soups for the same seed, size and density
    #[arg(long, value_name = "TEXT", default_value = "vivarium")]
    seed: String,
    /// How many soups to run for each rule and density
    #[arg(long, value_name = "N", default_value = "20", value_parser = count)]
    soups: u64,
    /// A soup's side, in cells
    #[arg(long, value_name = "N", default_value_t = USUAL_SIZE, value_parser = side)]
    size: u64,
    /// Densities such as 0.35 or 35%, and ranges FROM:TO:STEP, with commas between them
    #[arg(long, value_name = "LIST", default_value = "0.5", value_parser = densities)]
    density: Vec<Densities>,
    #[command(flatten)]
    rules: RuleList,
    /// How many generations to run each soup for
    #[arg(short, long, value_name = "N", value_parser = count)]
    generations: u64,
    /// Print only every Kth generation, and the last
    #[arg(long, value_name = "K", default_value = "1", value_parser = step)]
    step: NonZeroU128,
    #[command(flatten)]
    resources: Resources,
}

/// The value of one `--density`.
#[derive(Clone)]
struct Densities(Vec<Density>);

fn densities(text: &str) -> Result<Densities, ExperimentError> {
    Density::parse_list(text).map(Densities)
}

impl Experiment {
    pub fn run(self) -> Result<(), Failure> {
        let Self { seed, soups, size, density, rules, generations, step, resources } = self;
        let (rules, densities) =
            (rules.rules()?, density.into_iter().flat_map(|it| it.0).collect());
        let experiment =
            experiment::Experiment { seed, soups, size, rules, densities, generations, step };
        let table = progress::beside_bar("Running soups", |cx| {
            experiment.run_watched(&resources.options(), cx, Budget::unlimited())
        });
        output::stream(&table.expect("an unlimited budget is never spent")?.csv()).map(drop)
    }
}
