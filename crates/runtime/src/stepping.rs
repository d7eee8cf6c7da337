//! Moving the board on show through time: within a budget first, and then in the background.

use std::time::Duration;

use vivarium_engine::{Budget, Halt, Limit};

use crate::background::{BackgroundRun, LARGE_ENGINE_BYTES, RemoteRun, ThreadRun};
use crate::event::Event;
use crate::pool::workers;
use crate::runtime::Runtime;
use crate::stepper::Goal;

impl Runtime {
    /// Heads for `goal` while the budget lasts, and leaves the rest to the background, whose goal it
    /// moves. Says whether the board has arrived. A limit is told as an [`Event::Stopped`].
    pub fn step(&mut self, goal: Goal, budget: Budget) -> bool {
        if self.background.as_ref().is_some_and(|(run, _)| run.is_outdated()) {
            self.poll();
        }
        if let Some((run, _)) = &self.background {
            run.aim(Some(goal));
            return false;
        }
        if goal.generation == self.generation() {
            return true;
        }
        // Until Workers have been downloaded, the board moves only within the budget.
        let has_background = workers().is_none_or(|workers| workers.are_ready());
        let simulation = self.timeline.simulation();
        let is_slow = simulation.is_frozen() && simulation.memory_bytes() > LARGE_ENGINE_BYTES;
        if !(has_background && (is_slow || budget.is_spent())) {
            match self.stepper.work(&mut self.timeline, goal, budget) {
                None => return true,
                Some(Halt::OutOfTime) => {}
                Some(Halt::Limit(limit)) => {
                    self.stop_at(limit);
                    return false;
                }
            }
        }
        if has_background {
            self.step_in_background(goal);
        }
        false
    }

    fn step_in_background(&mut self, goal: Goal) {
        let (timeline, stepper) = (self.timeline.detach(), std::mem::take(&mut self.stepper));
        let run: Box<dyn BackgroundRun> = match workers() {
            Some(workers) => {
                Box::new(RemoteRun::start(timeline, self.worker.clone(), workers, goal))
            }
            None => Box::new(ThreadRun::start(timeline, stepper, goal)),
        };
        self.background = Some((run, self.boards));
    }

    /// Takes in what the background has done.
    pub fn poll(&mut self) {
        let Some((run, board)) = &mut self.background else { return };
        let Some(ended) = run.poll(&mut self.timeline) else { return };
        if *board == self.boards {
            self.stepper = ended.stepper;
        }
        let limit = ended.limit.filter(|_| !run.is_outdated());
        self.background = None;
        limit.into_iter().for_each(|limit| self.stop_at(limit));
    }

    /// Whether the board's engine is in the background.
    pub fn is_stepping(&self) -> bool {
        self.background.is_some()
    }

    /// The generation that the background has reached, which may be ahead of the readable one, and
    /// how long it has been there.
    pub fn background_position(&self) -> Option<(u128, Duration)> {
        let (run, _) = self.background.as_ref()?;
        (!run.is_outdated()).then(|| run.position())
    }

    /// Asks the background to stop at the generation that it has reached.
    pub fn pause(&self) {
        self.background.iter().for_each(|(run, _)| run.aim(None));
    }

    /// Stays at the generation that is readable now, however far the background is.
    pub fn drop_background_work(&mut self) {
        if let Some((run, _)) = &mut self.background {
            run.outdate();
        }
    }

    /// An engine that was picked by hand gives way to a rule or a size that is beyond it.
    fn stop_at(&mut self, limit: Limit) {
        if limit == Limit::WorkerLost || !self.give_way(&limit) {
            self.events.push(Event::Stopped(limit));
        }
    }
}
