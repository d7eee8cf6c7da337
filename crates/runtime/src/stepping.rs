//! Moving the board on show through time: within a budget first, and then in the background.

use std::time::Duration;

use vivarium_engine::{Budget, Halt, Limit};

use crate::background::BackgroundRun;
use crate::event::Event;
use crate::runtime::Runtime;
use crate::stepper::Goal;

/// An engine that is larger than this takes too long to reload within a frame.
const LARGE_ENGINE_BYTES: usize = 4 << 20;

impl Runtime {
    /// Heads for `goal` while the budget lasts, and leaves the rest to the background, whose goal it
    /// moves. Says whether the board has arrived. A limit is told as an [`Event::Stopped`].
    pub fn step(&mut self, goal: Goal, budget: Budget) -> bool {
        if self.background.as_ref().is_some_and(BackgroundRun::is_outdated) {
            self.poll();
        }
        if let Some(run) = &self.background {
            run.aim(Some(goal));
            return false;
        }
        if goal.generation == self.generation() {
            return true;
        }
        let simulation = self.timeline.simulation();
        let is_slow = simulation.is_frozen() && simulation.memory_bytes() > LARGE_ENGINE_BYTES;
        if !is_slow && !budget.is_spent() {
            match self.stepper.work(&mut self.timeline, goal, budget) {
                None => return true,
                Some(Halt::OutOfTime) => {}
                Some(Halt::Limit(limit)) => {
                    self.stop_at(limit);
                    return false;
                }
            }
        }
        let (timeline, stepper) = (self.timeline.detach(), std::mem::take(&mut self.stepper));
        self.background = Some(BackgroundRun::spawn(timeline, stepper, goal, self.boards));
        false
    }

    /// Takes in what the background has done.
    pub fn poll(&mut self) {
        let Some(run) = &mut self.background else { return };
        let Some(ended) = run.take_end() else {
            return run.take_report(|report| self.timeline.follow(report));
        };
        let is_outdated = run.is_outdated();
        if run.board == self.boards {
            self.stepper = ended.stepper;
        }
        self.background = None;
        if is_outdated {
            return self.timeline.reuse_engine(ended.timeline);
        }
        self.timeline.follow(ended.timeline);
        ended.limit.into_iter().for_each(|limit| self.stop_at(limit));
    }

    /// Whether the board's engine is in the background.
    pub fn is_stepping(&self) -> bool {
        self.background.is_some()
    }

    /// The generation that the background has reached, which may be ahead of the readable one, and
    /// how long it has been there.
    pub fn background_position(&self) -> Option<(u128, Duration)> {
        self.background.as_ref().filter(|run| !run.is_outdated()).map(BackgroundRun::position)
    }

    /// Asks the background to stop at the generation that it has reached.
    pub fn pause(&self) {
        self.background.iter().for_each(|run| run.aim(None));
    }

    /// Stays at the generation that is readable now, however far the background is.
    pub fn drop_background_work(&mut self) {
        if let Some(run) = &self.background {
            run.outdate();
        }
    }

    /// An engine that was picked by hand gives way to a rule or a size that is beyond it.
    fn stop_at(&mut self, limit: Limit) {
        if !self.give_way(&limit) {
            self.events.push(Event::Stopped(limit));
        }
    }
}
