//! Moving a timeline towards a generation, a slice at a time. The same code steps the board within
//! a frame and in the background, so the two give the same run.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, EngineKind, Halt};
use web_time::Instant;

use crate::stride::Stride;

/// The engine is told to expect this much play, or as much again as there has been.
const PLAY_AHEAD: Duration = Duration::from_secs(16);
/// The generations to expect until the engine's speed is known, and the fewest after that.
const FIRST_AHEAD: f64 = (1 << 20) as f64;
const LEAST_AHEAD: f64 = 8192.0;

/// Where a board is to go, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The generation to reach.
    pub generation: u128,
    /// The way there.
    pub mode: StepMode,
    /// How far short of it the stepper may stop.
    pub slack: u128,
}

impl Goal {
    /// Exactly `generation`, by the quickest way.
    pub fn seek(generation: u128) -> Self {
        Self { generation, mode: StepMode::Seek, slack: 0 }
    }
}

/// How a board moves towards a goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum StepMode {
    /// Playing one generation at a time, which counts births and deaths.
    Singly,
    /// Playing in strides, at this many generations a second.
    Strides(f64),
    /// The quickest way, backwards or forwards.
    Seek,
}

/// What has been measured of the engine on one board.
#[derive(Default)]
pub struct Stepper {
    stride: Stride,
    /// The time spent on the step that is under way.
    step: Duration,
    /// The time spent in strides, and the generations that it gave.
    total: (Duration, f64),
}

impl Stepper {
    /// Works until it arrives, or else says why it stopped.
    pub fn work(&mut self, timeline: &mut Timeline, goal: Goal, budget: Budget) -> Option<Halt> {
        if goal.mode == StepMode::Seek
            && let Err(limit) = timeline.jump_towards(goal.generation)
        {
            return Some(Halt::Limit(limit));
        }
        let left = |timeline: &Timeline| {
            let left = goal.generation.saturating_sub(timeline.generation());
            if left > goal.slack { left } else { 0 }
        };
        while left(timeline) > 0 {
            let halt = self.step(timeline, left(timeline), goal.mode, budget);
            if halt.is_some() || (left(timeline) > 0 && budget.is_spent()) {
                return halt.or(Some(Halt::OutOfTime));
            }
        }
        None
    }

    fn step(
        &mut self,
        timeline: &mut Timeline,
        left: u128,
        mode: StepMode,
        budget: Budget,
    ) -> Option<Halt> {
        let (ahead, journey) = match mode {
            StepMode::Singly => {
                timeline.expect(0);
                return timeline.advance(1, budget).halt;
            }
            // Strides are for HashLife. Tiles show their progress however much is asked, and can skip
            // a period only if it is asked for whole.
            _ if !EngineKind::HashLife.runs(timeline.simulation().rule()) => {
                return timeline.advance(left, budget).halt;
            }
            StepMode::Strides(speed) => (self.play_ahead(speed), 0),
            StepMode::Seek => (left, left),
        };
        timeline.expect(ahead);
        let start = Instant::now();
        let progress = timeline.advance(self.stride.generations().min(1 << left.ilog2()), budget);
        self.step += start.elapsed();
        if progress.generations > 0 {
            self.stride.note(progress.generations, self.step.as_secs_f64(), journey);
            self.total.0 += std::mem::take(&mut self.step);
            self.total.1 += progress.generations as f64;
        } else if journey == 0 && self.stride.cut_if_overrun(self.step.as_secs_f64()) {
            self.total.0 += std::mem::take(&mut self.step);
        }
        progress.halt
    }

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
