//! The cells that a selection carries, as opposed to those that it only passes over.

use std::sync::{Arc, OnceLock};

use vivarium_analysis::Cycle;
use vivarium_engine::job::finish;
use vivarium_engine::paste::{OR, PasteMode};
use vivarium_engine::{Pattern, Rect};

use crate::game::core::Workspace;

/// A selection's own cells.
#[derive(Clone)]
pub struct Load {
    pub cells: Pattern,
    /// The other cells that they have hidden or removed, which come back when they leave.
    pub covered: Pattern,
    /// How they combine with the board wherever they are put.
    pub mode: PasteMode,
}

impl Load {
    pub fn of(cells: Pattern) -> Self {
        Self { cells, covered: Pattern::new(), mode: OR }
    }

    /// `area`, with any of the cells that a later phase has outside it.
    pub fn reach(&self, area: Rect) -> Rect {
        self.cells.bounds().map_or(area, |bounds| bounds.union(area))
    }
}

/// A load as it was put down.
#[derive(Clone)]
pub struct Carried {
    load: Load,
    /// All that was then alive in the selection's rectangle.
    pub contents: Pattern,
    pub generation: u128,
    /// Whether some of that was not the selection's own.
    pub has_company: bool,
    /// How the load repeats by itself. It is worked out once the board has moved on.
    cycle: Arc<OnceLock<Option<Cycle>>>,
}

impl Carried {
    pub fn new(load: Load, contents: Pattern, generation: u128) -> Self {
        let has_company = !load.covered.is_empty() || !contents.difference(&load.cells).is_empty();
        Self { load, contents, generation, has_company, cycle: Arc::default() }
    }

    /// What has become of the load that was put in `area`. Once the rule has changed the cells
    /// there, that is known only of a load that repeats.
    pub fn load(&self, area: Rect, workspace: &Workspace) -> Option<Load> {
        let contents = workspace.pattern().cropped(area);
        if workspace.generation() != self.generation {
            match self.later_phase(area, workspace) {
                Some(cells) if cells != self.load.cells => return Some(Load::of(cells)),
                None if contents != self.contents => return None,
                _ => {}
            }
        }
        // What has gone from the board since is gone from the load. What never showed there, being
        // beyond an edge or cancelled by the paste, is not.
        let gone = self.contents.difference(&contents);
        let Load { cells, covered, mode } = &self.load;
        let cells = match *mode {
            OR => cells.difference(&gone).union(&contents.intersection(cells)),
            _ => cells.difference(&gone),
        };
        Some(Load { cells, covered: covered.difference(&gone), mode: *mode })
    }

    /// Whether the load has turned out to be a spaceship.
    pub fn flies(&self) -> bool {
        self.cycle.get().is_some_and(|cycle| cycle.as_ref().is_some_and(Cycle::moves))
    }

    /// The load's cells in this generation, if it repeats, is whole, and still touches `area`.
    fn later_phase(&self, area: Rect, workspace: &Workspace) -> Option<Pattern> {
        let cycle = self.cycle.get_or_init(|| {
            let (cells, rule) = workspace.rule().at(self.generation).for_analysis(&self.load.cells);
            finish(async |cx| Cycle::find(&cells, &rule, cx).await)
        });
        let cycle = cycle.as_ref()?;
        let time = workspace.generation().checked_signed_diff(self.generation)?;
        let time = if cycle.moves() { time } else { time % i128::from(cycle.motion.period) };
        let phase = cycle.at(time.try_into().ok()?).ok()?;
        let bounds = phase.bounds().filter(|bounds| bounds.intersection(area).is_some())?;
        let near = workspace.pattern().cropped(bounds.union(area));
        // Under History, the trail and marks go with it.
        let (live, _) = workspace.rule().for_analysis(&near);
        (live.intersection(&phase) == phase).then(|| near.difference(&live.difference(&phase)))
    }
}
