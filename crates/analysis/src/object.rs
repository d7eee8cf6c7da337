//! A still life, oscillator or spaceship at its place on the board.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};
use vivarium_engine::pattern::Builder;
use vivarium_engine::{Cell, Grid, JobContext, Pattern, Rect};

use super::activity::Activity;
use super::apgcode::ApgcodeEncoder;
use super::cells::{bounds, shift_between, sorted, unwrapped};
use super::identity::Identity;
use super::motion::Motion;
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// Cells that repeat when they are left alone. One period of them is enough to say where they
/// are at any time, which is counted in generations from when they were found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// Each is sorted and has at least one cell.
    phases: Vec<Vec<StateCell>>,
    motion: Motion,
    grid: Grid,
}

impl Object {
    /// The object that these sorted cells are at `time` after the board, if they come back within
    /// `max_period` and before the stepper has spent `deadline`. It steps lists, where `find_repeat`
    /// needs an engine for each pattern.
    pub(super) async fn find(
        cells: Vec<StateCell>,
        time: u64,
        max_period: u64,
        deadline: u64,
        stepper: &mut Stepper<'_>,
    ) -> Option<Self> {
        let grid = stepper.rule.grid();
        let mut phases = vec![cells];
        for period in 1..=max_period {
            let next = stepper.next(phases.last()?, time + period - 1).await;
            if let Some((dx, dy)) = shift_between(&phases[0], &next, period, stepper.rule) {
                return Some(Self { phases, motion: Motion { period, dx, dy }, grid });
            }
            let is_stuck = Some(&next) == phases.last() && !stepper.rule.alternates();
            if next.is_empty() || is_stuck || stepper.effort.spent > deadline {
                break;
            }
            phases.push(next);
        }
        None
    }

    /// The object with these sorted phases, unless one is empty.
    pub(super) fn of_phases(
        phases: Vec<Vec<StateCell>>,
        motion: Motion,
        grid: Grid,
    ) -> Option<Self> {
        phases.iter().all(|phase| !phase.is_empty()).then_some(Self { phases, motion, grid })
    }

    /// Its period and displacement.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The cells at time 0, sorted.
    pub fn cells(&self) -> &[StateCell] {
        &self.phases[0]
    }

    /// The cells at any time, past or future.
    pub fn cells_at(&self, time: i128) -> impl Iterator<Item = StateCell> {
        let laps = time.div_euclid(self.motion.period.into());
        let travel = |step: i64, side: u32| match i128::from(side) {
            side if side > 0 && self.grid.is_torus() => laps % side * i128::from(step),
            _ => laps.saturating_mul(step.into()),
        };
        let dx = travel(self.motion.dx, self.grid.width());
        let dy = travel(self.motion.dy, self.grid.height());
        self.phase_at(time).iter().filter_map(move |&StateCell { cell, state }| {
            let (x, y) = cell.wide();
            let cell = Cell::checked(x.saturating_add(dx), y.saturating_add(dy)).ok()?;
            Some(StateCell { cell: self.grid.resolve(cell)?, state })
        })
    }

    /// The same, as a pattern.
    pub fn pattern_at(&self, time: i128) -> Pattern {
        StateCell::pattern(self.cells_at(time)).expect("the cells are on the grid")
    }

    /// The rectangle around the cells at any time. It may reach across a torus's seam.
    pub fn bounds_at(&self, time: i128) -> Option<Rect> {
        bounds(unwrapped(self.cells_at(time), self.grid))
    }

    /// What it is.
    #[doc(hidden)]
    pub fn identity(&self, encoder: &ApgcodeEncoder) -> Identity {
        let mut identity = Identity::repeating(self.motion, self.cells().len() as u128);
        for (phase, time) in self.phases.iter().zip(0..) {
            identity.add_phase(phase.iter().copied(), time, encoder);
        }
        let mut activity = Activity::new(self.pattern_at(0));
        (1..=self.motion.period).for_each(|time| activity.add(self.pattern_at(time.into())));
        identity.with_activity(activity)
    }

    /// Every cell that is alive during the first period, some of them many times over.
    pub(super) fn trace(&self) -> impl Iterator<Item = StateCell> {
        self.phases.iter().flatten().copied()
    }

    pub(super) fn population_at(&self, time: i128) -> usize {
        self.phase_at(time).len()
    }

    /// The same object, with `time` as its time 0.
    pub(super) fn rewound_to(&self, time: i128) -> Option<Self> {
        let phases = (time..).take(self.phases.len()).map(|time| {
            Some(sorted(self.cells_at(time)))
                .filter(|cells| cells.len() == self.population_at(time))
        });
        Some(Self { phases: phases.collect::<Option<_>>()?, ..*self })
    }

    /// An object of an endless board, moved right and down onto `grid`, where it must fit.
    pub(super) fn placed(&self, Cell { x, y }: Cell, grid: Grid) -> Self {
        let moved = |phase: &Vec<StateCell>| phase.iter().map(|it| it.moved(x, y)).collect();
        Self { phases: self.phases.iter().map(moved).collect(), motion: self.motion, grid }
    }

    fn phase_at(&self, time: i128) -> &[StateCell] {
        &self.phases[time.rem_euclid(self.motion.period.into()) as usize]
    }
}

/// Whether the objects at `time` are exactly `board`, with no cell in two of them.
pub(super) async fn predicts(
    objects: &[impl Borrow<Object>],
    time: i128,
    board: &Pattern,
    cx: &JobContext,
) -> bool {
    let population = objects.iter().map(|object| object.borrow().population_at(time) as u128);
    if population.sum::<u128>() != board.population() {
        return false;
    }
    let mut predicted = Builder::default();
    for objects in objects.chunks(1024) {
        let mut cells = objects.iter().flat_map(|object| object.borrow().cells_at(time));
        if !cells.all(|it| it.is_on(board) && predicted.add(it.cell).is_ok()) {
            return false;
        }
        cx.yield_now().await;
    }
    predicted.finish().population() == board.population()
}
