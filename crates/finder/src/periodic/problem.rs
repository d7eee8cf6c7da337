//! What is asked for, and what is found.

use serde::{Deserialize, Serialize};
use vivarium_analysis::Identity;
use vivarium_engine::{Grid, Pattern, Rule};

use super::symmetry::Symmetry;
use crate::constraints::MOST_CELLS;

/// The longest side of a box.
pub const MOST_SIDE: u32 = 128;
/// The longest period.
pub const MOST_PERIOD: u32 = 64;
/// The most that width × height × period can be.
pub const MOST_VOLUME: u32 = MOST_CELLS;

/// A pattern of which each generation from 0 to `period` − 1 fits in a box whose corner is (0, 0).
/// Generation `period` is generation 0 moved, and no earlier one is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// A two-state rule of nearest neighbours, or its Generations form. Its grid and marks are ignored.
    pub rule: Rule,
    /// The columns of the box.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// The exact period.
    pub period: u32,
    /// The columns moved to the right in one period.
    pub dx: i32,
    /// The rows moved down.
    pub dy: i32,
    /// The symmetry of every generation.
    pub symmetry: Symmetry,
    /// The cells that are given.
    pub known: Vec<Known>,
}

/// A cell that must be alive, or empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Known {
    /// From 0 to the period less one.
    pub generation: u32,
    /// Its column in the box.
    pub x: u32,
    /// Its row.
    pub y: u32,
    /// Whether it must be alive.
    pub is_alive: bool,
}

/// A solution that the engine has confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Find {
    /// Generation 0, at its place in the box.
    pub pattern: Pattern,
    /// What it is.
    pub identity: Identity,
    /// The live cells in the generation that has fewest.
    pub population: u32,
}

/// The furthest that a search has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Partial {
    /// Higher for one that is nearer to a solution.
    pub depth: usize,
    /// Whether each cell of each generation is alive, row by row, where that is decided.
    pub generations: Vec<Vec<Option<bool>>>,
}

impl Problem {
    /// An oscillator of Life, with no symmetry and no cell given.
    pub fn new(width: u32, height: u32, period: u32) -> Self {
        let (rule, symmetry, known) = Default::default();
        Self { rule, width, height, period, dx: 0, dy: 0, symmetry, known }
    }

    /// The rule that finds live under: with no edges, and no History marks.
    pub fn plain_rule(&self) -> Rule {
        self.rule.without_marks().with_grid(Grid::ENDLESS)
    }
}
