//! A question about the board that takes a while, and its answer.

use super::idle::Awake;
use super::notices::Notices;
use super::workspace::Revision;
use crate::game::platform::Task;
use crate::life::Limit;
use crate::life::job::Pace;

/// The answer carries the revision that it is about, and goes when that board does.
pub struct Inquiry<T> {
    about: Revision,
    task: Option<Task<Result<T, Limit>>>,
    answer: Option<T>,
}

impl<T> Default for Inquiry<T> {
    fn default() -> Self {
        Self { about: Revision::default(), task: None, answer: None }
    }
}

impl<T: Send + 'static> Inquiry<T> {
    /// Starts `work` in the background.
    pub fn new(
        about: Revision,
        work: impl AsyncFnOnce(&Pace) -> Result<T, Limit> + Send + 'static,
    ) -> Self {
        Self { about, task: Some(Task::spawn(work)), answer: None }
    }

    /// Call it every frame with the board's revision. Says whether the answer has just come.
    pub fn update(&mut self, now: Revision, notices: &mut Notices, awake: &mut Awake) -> bool {
        if !self.about.is_same_board(now) {
            (self.task, self.answer) = (None, None);
        }
        if self.task.is_some() {
            awake.to_show_progress();
        }
        let Some(result) = Task::take_result(&mut self.task) else { return false };
        self.answer = notices.check(result);
        self.answer.is_some()
    }

    /// The share that is done, while the work goes on.
    pub fn progress(&self) -> Option<f32> {
        self.task.as_ref().map(Task::progress)
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    /// Whether nothing but the rule has moved the board since the question was asked.
    pub fn is_current(&self, now: Revision) -> bool {
        self.about.is_same_course(now)
    }
}
