//! Scores and stars.

use serde::Deserialize;

/// What a challenge counts, and which way is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Scoring {
    FewestCells,
    MostCells,
    /// The fewest generations until the goal is met.
    Fastest,
    /// The most generations until the goal is met.
    Longest,
}

impl Scoring {
    /// Whether a score is a number of cells, and not of generations.
    pub fn counts_cells(self) -> bool {
        matches!(self, Self::FewestCells | Self::MostCells)
    }

    /// Whether `score` is strictly better than `other`.
    pub fn beats(self, score: u32, other: u32) -> bool {
        match self {
            Self::FewestCells | Self::Fastest => score < other,
            Self::MostCells | Self::Longest => score > other,
        }
    }

    /// Three for matching `par`, two for doing two thirds as well, and one for any other win.
    pub(super) fn stars(self, score: u32, par: u32) -> usize {
        if !self.beats(par, score) {
            3
        } else if 3 * u64::from(score.min(par)) >= 2 * u64::from(score.max(par)) {
            2
        } else {
            1
        }
    }
}
