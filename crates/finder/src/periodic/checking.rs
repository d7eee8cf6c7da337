//! Checking a problem before it is searched, and a solution after.

use vivarium_analysis::{Motion, SMALL, identify_async};
use vivarium_engine::job::finish;

use super::encoding::encode;
use super::layout::Layout;
use super::problem::{Find, Known, MOST_PERIOD, MOST_SIDE, MOST_VOLUME, Problem};
use crate::FindError;
use crate::constraints::{CellTree, Clauses, Network};
use crate::transitions::Transitions;

impl Problem {
    /// Fails, with the cause, unless the problem is within the limits and could have a solution as
    /// far as its numbers tell.
    pub fn check(&self) -> Result<(), FindError> {
        self.checked_layout().map(drop)
    }

    fn checked_layout(&self) -> Result<Layout, FindError> {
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
            None => Ok(layout),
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

    /// The layout of the whole box, unless the problem is faulty.
    pub(super) fn layout(&self) -> Result<Layout, FindError> {
        let layout = self.checked_layout()?;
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
