//! What is asked for, and what is found.

use serde::{Deserialize, Serialize};
use vivarium_analysis::{Identity, Motion, SMALL, identify_async};
use vivarium_engine::job::finish;
use vivarium_engine::{Grid, Pattern, Rule};

use super::encoding::encode;
use super::layout::Layout;
use super::symmetry::Symmetry;
use crate::FindError;
use crate::constraints::{CellTree, Clauses, MOST_CELLS, Network};
use crate::transitions::Transitions;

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

    /// Fails, with the cause, unless the problem is within the limits and could have a solution as
    /// far as its numbers tell. It takes under a millisecond.
    pub fn check(&self) -> Result<(), FindError> {
        let Self { width, height, period, dx, dy, symmetry, .. } = *self;
        let transitions = Transitions::of(&self.plain_rule())?;
        if ![width, height].iter().all(|side| (1..=MOST_SIDE).contains(side)) {
            return Err(FindError::Sides { most: MOST_SIDE });
        } else if !(1..=MOST_PERIOD).contains(&period) {
            return Err(FindError::Period { most: MOST_PERIOD });
        } else if width * height * period > MOST_VOLUME {
            return Err(FindError::Volume { most: MOST_VOLUME });
        } else if transitions.alternates() && period % 2 == 1 {
            return Err(FindError::OddPeriod);
        } else if !symmetry.allows_move(dx, dy) {
            return Err(FindError::CannotMove { symmetry: symmetry.to_string() });
        } else if symmetry.needs_square() && width != height {
            return Err(FindError::NotSquare { symmetry: symmetry.to_string() });
        }
        let layout = Layout::new(self, transitions, [width, height]);
        let least = layout.transitions.least_period(layout.dx as u64, layout.dy as u64);
        let is_outside = |it: &&Known| it.generation >= period || it.x >= width || it.y >= height;
        match self.known.iter().find(is_outside) {
            _ if least > period.into() => Err(FindError::Speed { least }),
            Some(&Known { generation, x, y, .. }) => Err(FindError::Outside { generation, x, y }),
            None => Ok(()),
        }
    }

    /// The problem as DIMACS, for a SAT solver. Of the solutions that differ only in place, phase
    /// or by a mirror, it may allow only some.
    pub fn dimacs(&self) -> Result<String, FindError> {
        let layout = self.layout()?;
        let network = self.network(&layout);
        let cells =
            layout.cells().zip(network.shown.iter().flatten()).map(|((time, cell), &it)| {
                let cell = layout.to_box(cell);
                ([time, cell.x, cell.y], it)
            });
        Ok(Clauses::new(&network).dimacs(cells))
    }

    /// The pattern in what a SAT solver printed for [`dimacs`](Self::dimacs).
    pub fn read_model(&self, output: &str) -> Result<Find, FindError> {
        let layout = self.layout()?;
        let cells = self.network(&layout).read_model(output)?;
        self.confirm(&layout, &cells)?.ok_or(FindError::Unverified)
    }

    pub(super) fn plain_rule(&self) -> Rule {
        self.rule.without_marks().with_grid(Grid::ENDLESS)
    }

    /// The layout of the whole box, unless the problem is faulty.
    pub(super) fn layout(&self) -> Result<Layout, FindError> {
        self.check()?;
        let layout =
            Layout::new(self, Transitions::of(&self.plain_rule())?, [self.width, self.height]);
        if !self.known.is_empty() {
            let network = encode(&layout);
            let values = Vec::from_iter(self.known.iter().flat_map(|known| {
                layout.meaning(known, &network).map(move |value| (value, known))
            }));
            let mut tree = CellTree::new(&network)?;
            tree.assuming(values.iter().map(|it| it.0), |_| ()).map_err(|index| {
                let Known { generation, x, y, .. } = *values[index].1;
                FindError::Contradiction { generation, x, y }
            })?;
        }
        Ok(layout)
    }

    pub(super) fn network(&self, layout: &Layout) -> Network {
        let mut network = encode(layout);
        let values = Vec::from_iter(self.known.iter().flat_map(|it| layout.meaning(it, &network)));
        values.into_iter().for_each(|(variable, is_on)| network.require(variable, is_on));
        network
    }

    /// Runs a solution on the engine. It gives `None` if the period is a shorter one.
    pub(super) fn confirm(
        &self,
        layout: &Layout,
        cells: &[Option<bool>],
    ) -> Result<Option<Find>, FindError> {
        let (pattern, rule) = (layout.pattern(cells)?, self.plain_rule());
        let identity = finish(async |cx| identify_async(&pattern, &rule, SMALL, cx).await)?;
        let Motion { period, dx, dy } = identity.motion().ok_or(FindError::Unverified)?;
        let laps = (u64::from(self.period) / period) as i64;
        if (period as i64 * laps, dx * laps, dy * laps)
            != (self.period.into(), self.dx.into(), self.dy.into())
        {
            return Err(FindError::Unverified);
        }
        let alive = |cells: &[Option<bool>]| cells.iter().filter(|&&it| it == Some(true)).count();
        let population = cells.chunks(layout.area()).map(alive).min().unwrap_or_default() as u32;
        Ok((laps == 1).then_some(Find { pattern, identity, population }))
    }
}
