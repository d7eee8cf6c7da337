//! The reason for one cell's next state.

use super::cells::window_cells;
use crate::life::rule::CENTRE;
use crate::life::{Cell, Rule};

/// What the next generation does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Fate {
    StaysEmpty,
    IsBorn,
    Survives,
    Dies,
}

/// The 3 × 3 window that the rule sees around a cell of its grid.
pub fn window_at(cell: Cell, rule: &Rule, is_alive: impl Fn(Cell) -> bool) -> u16 {
    window_cells(cell, rule).map(|(bit, cell)| u16::from(is_alive(cell)) << bit).sum()
}

impl Fate {
    pub fn of(window: u16, rule: &Rule) -> Self {
        match (window & CENTRE != 0, rule.lives(window)) {
            (false, false) => Self::StaysEmpty,
            (false, true) => Self::IsBorn,
            (true, true) => Self::Survives,
            (true, false) => Self::Dies,
        }
    }
}

/// A fate, with the facts that explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Reason {
    pub fate: Fate,
    pub neighbours: u32,
    /// Whether as many neighbours in other places would have given the other fate.
    pub arrangement_matters: bool,
    /// The counts with which this cell, alive or dead as it is, can be alive next.
    pub living_counts: Vec<u32>,
}

impl Reason {
    pub fn of(window: u16, rule: &Rule) -> Self {
        let count = |window: u16| Self::count(window, rule);
        let alike = (0..512).filter(|other| other & CENTRE == window & CENTRE);
        let lives_with = |neighbours: u32, lives: bool| {
            alike.clone().any(|other| count(other) == neighbours && rule.lives(other) == lives)
        };
        Self {
            fate: Fate::of(window, rule),
            neighbours: count(window),
            arrangement_matters: lives_with(count(window), !rule.lives(window)),
            living_counts: (0..=8).filter(|&neighbours| lives_with(neighbours, true)).collect(),
        }
    }

    /// The live neighbours in a window.
    pub fn count(window: u16, rule: &Rule) -> u32 {
        (window & rule.neighbourhood().mask()).count_ones()
    }
}
