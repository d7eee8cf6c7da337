//! The search's quick census, for small patterns that are not soups.

use vivarium_engine::Rule;
use vivarium_engine::engine::small_board::{Point, SmallBoard};
use vivarium_engine::job::finish;

use super::quick::QuickCensus;
use super::species::{Species, SpeciesId};
use crate::identity::Identity;

/// Takes one census after another, and remembers the objects that it has met.
pub struct SmallCensus {
    quick: QuickCensus,
    species: Species,
    found: Vec<SpeciesId>,
}

impl SmallCensus {
    /// `None` unless the rule has two states and range 1, on an endless board.
    pub fn new(rule: &Rule) -> Option<Self> {
        Some(Self {
            quick: QuickCensus::new(rule)?,
            species: Species::new(rule),
            found: Vec::new(),
        })
    }

    /// A generation by which `cells` had settled, and each object that they leave. `None` unless
    /// they are seen to repeat within `generations`, which is looked for at every 64th.
    pub fn take(
        &mut self,
        cells: &[Point],
        generations: u64,
    ) -> Option<(u64, impl Iterator<Item = &Identity>)> {
        let Self { quick, species, found } = self;
        found.clear();
        let start = |board: &mut SmallBoard| board.start_with(cells);
        let settled_by =
            finish(async |cx| quick.take(start, generations, species, found, cx).await)?;
        Some((settled_by, found.iter().map(|&id| species.identity(id))))
    }
}
