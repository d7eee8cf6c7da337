//! Moving a timeline towards a generation, a slice at a time. The same code steps the board within
//! a frame and in the background, so the two give the same run.

use std::time::Duration;

use bevy::platform::time::Instant;
use vivarium_engine::engine::hashlife::can_leap;
use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Halt, Pattern, Rule, Simulation};

use super::stride::Stride;

/// The engine is told to expect this much play, or as much again as there has been.
const PLAY_AHEAD: Duration = Duration::from_secs(16);
/// The generations to expect until the engine's pace is known, and the fewest after that.
const FIRST_AHEAD: f64 = (1 << 20) as f64;
const LEAST_AHEAD: f64 = 8192.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub generation: u128,
    pub gait: Gait,
    /// How far short of it the stepper may stop.
    pub slack: u128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    /// Playing one generation at a time, which counts births and deaths.
    Singly,
    /// Playing in strides, at this many generations a second.
    Strides(f64),
    /// The quickest way, backwards or forwards.
    Seek,
}

pub struct Stepper {
    pub timeline: Timeline,
    measured: Measured,
}

/// What has been measured of the engine on this board.
#[derive(Default)]
struct Measured {
    stride: Stride,
    /// The time spent on the step that is under way.
    step: Duration,
    /// The time spent in strides, and the generations that it gave.
    total: (Duration, f64),
}

impl Default for Stepper {
    /// An empty board.
    fn default() -> Self {
        let simulation = Simulation::new(&Pattern::new(), &Rule::life())
            .expect("an empty board is within every limit");
        Self { timeline: Timeline::new(simulation), measured: Measured::default() }
    }
}

impl Stepper {
    /// Works until it arrives, or else says why it stopped.
    pub fn work(&mut self, goal: Goal, spent: &(dyn Fn() -> bool + Sync)) -> Option<Halt> {
        if goal.gait == Gait::Seek
            && let Err(limit) = self.timeline.jump_towards(goal.generation)
        {
            return Some(Halt::Limit(limit));
        }
        let left = |stepper: &Self| {
            let left = goal.generation.saturating_sub(stepper.timeline.generation());
            if left > goal.slack { left } else { 0 }
        };
        while left(self) > 0 {
            let halt = self.step(left(self), goal.gait, Budget::until(spent));
            if halt.is_some() || (left(self) > 0 && spent()) {
                return halt.or(Some(Halt::OutOfTime));
            }
        }
        None
    }

    /// For a new board.
    pub fn forget_pace(&mut self) {
        self.measured = Measured::default();
    }

    /// The memory of the engine and the history.
    pub fn memory_bytes(&self) -> usize {
        self.timeline.memory_bytes() + self.timeline.simulation().memory_bytes()
    }

    fn step(&mut self, left: u128, gait: Gait, budget: Budget) -> Option<Halt> {
        let (ahead, journey) = match gait {
            Gait::Singly => {
                self.timeline.simulation_mut().expect(0);
                return self.timeline.advance(1, budget).halt;
            }
            // Strides are for HashLife. Tiles show their progress however much is asked, and can skip
            // a period only if it is asked for whole.
            _ if !can_leap(self.timeline.simulation().rule()) => {
                return self.timeline.advance(left, budget).halt;
            }
            Gait::Strides(speed) => (self.measured.play_ahead(speed), 0),
            Gait::Seek => (left, left),
        };
        self.timeline.simulation_mut().expect(ahead);
        let start = Instant::now();
        let stride = self.measured.stride.generations().min(1 << left.ilog2());
        let progress = self.timeline.advance(stride, budget);
        self.measured.step += start.elapsed();
        if progress.generations > 0 {
            let (Measured { stride, step, total }, gained) =
                (&mut self.measured, progress.generations);
            stride.note(gained, step.as_secs_f64(), journey);
            *total = (total.0 + std::mem::take(step), total.1 + gained as f64);
        }
        progress.halt
    }
}

impl Measured {
    /// Play has no end, but an engine that expected none would keep trying HashLife on chaos.
    fn play_ahead(&self, speed: f64) -> u128 {
        let (time, generations) = self.total;
        let seconds = time.max(PLAY_AHEAD).as_secs_f64();
        let possible = match generations > 0.0 {
            true => (generations / time.as_secs_f64() * seconds).max(LEAST_AHEAD),
            false => FIRST_AHEAD,
        };
        possible.min(speed * seconds) as u128
    }
}
