//! Stepping short, sorted lists of cells.
//!
//! Analysis runs thousands of patterns of a dozen cells each. Building an engine for each would
//! cost more than running it, so objects are lists, stepped through a hash map. That serves
//! two-state rules of range 1. Any other rule has one engine, onto which each list is loaded.

use rustc_hash::FxHashMap;
use vivarium_engine::rule::{Binary, Family};
use vivarium_engine::{Budget, Cell, JobContext, Pattern, Rule, Simulation};

use super::cells::{sorted, window_cells};
use super::effort::{Effort, NANOSECONDS_PER_CELL};
use super::run::SMALL;
use super::state_cell::StateCell;

/// About a millisecond of stepping.
const CELLS_PER_YIELD: usize = 4096;

/// A rule, and a count of the work done under it.
pub(super) struct Stepper<'a> {
    pub rule: &'a Rule,
    pub cx: &'a JobContext,
    /// Once it is spent, every search fails.
    pub effort: Effort,
    last_yield: u64,
    /// The rule of the stored cells, if lists can be stepped without an engine.
    pub plain: Option<Binary>,
    simulation: Option<Simulation>,
}

/// The 3 × 3 window around a cell that has a live cell in it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub bits: u16,
    /// The label of its live cells, unless they have several.
    pub label: Option<u32>,
}

impl<'a> Stepper<'a> {
    pub fn new(rule: &'a Rule, effort: Effort, cx: &'a JobContext) -> Self {
        let plain = match rule.family() {
            Family::Binary(binary) if !rule.alternates() && !rule.grid().is_twisted() => {
                Some(binary.stored(false))
            }
            _ => None,
        };
        Self { rule, cx, effort, last_yield: 0, plain, simulation: None }
    }

    /// The cost of stepping an object, relative to Life.
    pub fn relative_cost(&self) -> u64 {
        if self.plain.is_some() { 1 } else { 8 }
    }

    /// Counts work on this many cells, and yields when it is due.
    pub async fn spend(&mut self, cells: usize) {
        self.effort.spend((cells as u64 + 1) * NANOSECONDS_PER_CELL);
        if self.effort.spent - self.last_yield >= CELLS_PER_YIELD as u64 * NANOSECONDS_PER_CELL {
            self.last_yield = self.effort.spent;
            self.cx.yield_now().await;
        }
    }

    /// Every window that holds one of `cells`, which `label` names by their place in the list.
    pub async fn windows(
        &mut self,
        cells: &[StateCell],
        label: impl Fn(usize) -> u32,
    ) -> FxHashMap<Cell, Window> {
        let mut windows = FxHashMap::with_capacity_and_hasher(5 * cells.len(), Default::default());
        for (index, &StateCell { cell, .. }) in cells.iter().enumerate() {
            let label = Some(label(index));
            for (bit, neighbour) in window_cells(cell, self.rule) {
                let window = windows.entry(neighbour).or_insert(Window { bits: 0, label });
                // The neighbour sees this cell from the opposite side.
                window.bits |= 1 << (8 - bit);
                window.label = window.label.filter(|_| window.label == label);
            }
            if index % CELLS_PER_YIELD == CELLS_PER_YIELD - 1 {
                self.spend(CELLS_PER_YIELD).await;
            }
        }
        self.spend(cells.len() % CELLS_PER_YIELD).await;
        windows
    }

    /// The generation after `cells`, which are as they stand `time` generations after the board.
    pub async fn next(&mut self, cells: &[StateCell], time: u64) -> Vec<StateCell> {
        let Some(rule) = self.plain else {
            let before = self.simulation.as_ref().map_or(0, Simulation::cost);
            let next = self.next_on_engine(cells, time).unwrap_or_else(|| {
                self.effort.spent = self.effort.spent.max(self.effort.limit.min(1 << 62));
                Vec::new()
            });
            let cost = self.simulation.as_ref().map_or(0, Simulation::cost).saturating_sub(before);
            self.spend(cells.len() + (cost / NANOSECONDS_PER_CELL) as usize).await;
            return next;
        };
        let windows = self.windows(cells, |_| 0).await.into_iter();
        sorted(windows.filter(|(_, it)| rule.lives(it.bits)).map(|(it, _)| StateCell::alive(it)))
    }

    /// `None` if a limit is in the way, which ends every search.
    fn next_on_engine(&mut self, cells: &[StateCell], time: u64) -> Option<Vec<StateCell>> {
        if self.simulation.is_none() {
            self.simulation = Simulation::with_options(&Pattern::new(), self.rule, SMALL).ok();
        }
        let simulation = self.simulation.as_mut()?;
        if self.rule.alternates() && simulation.generation() % 2 != u128::from(time % 2) {
            simulation.set_pattern(&Pattern::new()).and_then(|()| simulation.run(1)).ok()?;
        }
        simulation.set_pattern(&StateCell::pattern(cells.iter().copied()).ok()?).ok()?;
        simulation.skip(1, Budget::unlimited()).halt.is_none().then_some(())?;
        Some(sorted(StateCell::all(&simulation.pattern())))
    }
}
