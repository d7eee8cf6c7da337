//! What a run in the background is, and what it does whether it is on a thread or in a Worker.

use std::ops::ControlFlow;
use std::time::Duration;

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Halt, Limit};
use web_time::Instant;

use crate::stepper::{Goal, StepMode, Stepper};

/// An engine that is larger than this takes too long to reload within a frame.
pub const LARGE_ENGINE_BYTES: usize = 4 << 20;
/// How long the stepper works between two looks at its goal.
const SLICE: Duration = Duration::from_millis(2);
/// Play stops if its goal has not been renewed for this long, as in a hidden tab.
const LONGEST_UNDRIVEN: Duration = Duration::from_secs(2);
/// After a report, the engine works for this many times as long as that took, within these bounds.
const WORK_PER_REPORT: u32 = 8;
const SHORTEST_REPORT_GAP: Duration = Duration::from_millis(50);
const SHORTEST_WATCHING_GAP: Duration = Duration::from_millis(15);
const LONGEST_REPORT_GAP: Duration = Duration::from_millis(200);

/// A run in the background, as the runtime sees it.
pub trait BackgroundRun: Send + Sync {
    /// Changes the goal, or with `None` ends the run where it is.
    fn aim(&self, goal: Option<Goal>);

    /// Interrupts the run, and makes it report nothing more.
    fn outdate(&mut self);

    fn is_outdated(&self) -> bool;

    /// The furthest generation that the stepper is known to have reached, and for how long.
    fn position(&self) -> (u128, Duration);

    /// Has `timeline` follow a new report. Once the run has ended, `timeline` takes what is of use.
    fn poll(&mut self, timeline: &mut Timeline) -> Option<Ended>;
}

pub struct Ended {
    pub stepper: Stepper,
    pub limit: Option<Limit>,
}

/// A goal, and when it was set. Having none ends the run.
#[derive(Clone, Copy)]
pub struct Aim(Option<Goal>, Instant);

impl Aim {
    pub fn at(goal: Option<Goal>) -> Self {
        Self(goal, Instant::now())
    }

    fn goal(self) -> Option<Goal> {
        self.0.filter(|goal| self.1.elapsed() < LONGEST_UNDRIVEN || goal.mode == StepMode::Seek)
    }
}

/// The background's side of a run.
pub struct Stepping {
    pub timeline: Timeline,
    pub stepper: Stepper,
    reported: (u64, Instant),
    /// The time that the last report took.
    pub report_cost: Duration,
}

impl Stepping {
    pub fn new(timeline: Timeline, stepper: Stepper) -> Self {
        let reported = (timeline.revision(), Instant::now());
        Self { timeline, stepper, reported, report_cost: Duration::ZERO }
    }

    /// Works for a moment. It breaks, perhaps with a limit, when the run is over.
    pub fn work(
        &mut self,
        aim: Aim,
        is_outdated: &(dyn Fn() -> bool + Sync),
    ) -> ControlFlow<Option<Limit>> {
        let Some(goal) = aim.goal().filter(|_| !is_outdated()) else {
            return ControlFlow::Break(None);
        };
        let start = Instant::now();
        let spent = || is_outdated() || start.elapsed() >= SLICE;
        match self.stepper.work(&mut self.timeline, goal, Budget::until(&spent)) {
            None => ControlFlow::Break(None),
            Some(Halt::Limit(limit)) => ControlFlow::Break(Some(limit)),
            Some(Halt::OutOfTime) => ControlFlow::Continue(()),
        }
    }

    /// Calls `report` if there is something new, and the engine has had its share of the time.
    pub fn report_if_due(&mut self, aim: Aim, report: impl FnOnce(&Timeline)) {
        let is_watched = aim.0.is_some_and(|goal| goal.mode == StepMode::Singly);
        let shortest = if is_watched { SHORTEST_WATCHING_GAP } else { SHORTEST_REPORT_GAP };
        let gap = (self.report_cost * WORK_PER_REPORT).clamp(shortest, LONGEST_REPORT_GAP);
        if self.timeline.revision() != self.reported.0 && self.reported.1.elapsed() >= gap {
            let start = Instant::now();
            report(&self.timeline);
            self.reported = (self.timeline.revision(), Instant::now());
            self.report_cost = start.elapsed();
        }
    }
}
