//! Why an experiment cannot be run.

use serde::{Deserialize, Serialize};
use vivarium_engine::Limit;

vivarium_engine::messages! {
    /// Why an experiment cannot be run.
    #[derive(Serialize, Deserialize)]
    pub enum ExperimentError {
        Density { text: String } = "experiment-bad-density":
            "\"{text}\" is not a density from 0 to 1 with at most three decimals, such as 0.35 or 35%",
        Range { text: String } = "experiment-bad-range":
            "\"{text}\" is not a range of densities from low to high with a step, such as 0.1:0.9:0.2",
        Size { most: u64 } = "experiment-bad-size": "a soup must be from 1 to {most} cells a side",
        Soups { most: u64 } = "experiment-bad-soups":
            "there must be from 1 to {most} soups for each rule and density",
        Generations { most: u64 } = "experiment-too-long":
            "an experiment is limited to {most} generations",
        Settings { most: u64 } = "experiment-bad-settings":
            "there must be from 1 to {most} pairs of a rule and a density",
        Rows { most: u64 } = "experiment-too-many-rows":
            "the table would pass the limit of {most} rows: choose a longer step",
        Limit { limit: Limit } = "experiment-limit": "{limit}",
    }
}

impl From<Limit> for ExperimentError {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit }
    }
}
