//! The quick census, for small patterns that are not soups.

use vivarium_engine::job::finish;
use vivarium_engine::{Cell, Rule};

use crate::identity::Identity;
use crate::quick::{QuickCensus, SpeciesId};
use crate::state_cell::StateCell;

/// Takes one census after another, and remembers the objects that it has met.
pub struct SmallCensus {
    quick: QuickCensus,
    found: Vec<SpeciesId>,
}

impl SmallCensus {
    /// One that has met nothing yet.
    pub fn new(rule: &Rule) -> Self {
        Self { quick: QuickCensus::new(rule), found: Vec::new() }
    }

    /// A generation by which `cells` had settled, and each object that they leave. `None` unless
    /// they are seen to settle within `generations`.
    pub fn take(
        &mut self,
        cells: &[[i32; 2]],
        generations: u64,
    ) -> Option<(u64, impl Iterator<Item = &Identity>)> {
        let Self { quick, found } = self;
        found.clear();
        let cells = cells.iter().map(|&[x, y]| StateCell::alive(Cell::new(x.into(), y.into())));
        let settled_by = finish(async |cx| {
            let settled_by = quick.settle(cells, generations, cx).await?;
            quick.list_objects(found, cx).await.map(|()| settled_by)
        })?;
        Some((settled_by, found.iter().map(|&id| quick.identity(id))))
    }
}
