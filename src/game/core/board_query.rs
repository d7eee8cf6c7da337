//! A question about the board that takes a while, and its answer.

use vivarium_engine::Limit;
use vivarium_runtime::{BoardStamp, Task};

use super::idle::Awake;
use super::notices::Notices;
use super::workspace::Workspace;

/// The answer carries the board that it is about, and goes when another takes its place.
pub struct BoardQuery<T> {
    about: Option<BoardStamp>,
    task: Option<Task<Result<T, Limit>>>,
    answer: Option<T>,
}

impl<T> Default for BoardQuery<T> {
    fn default() -> Self {
        Self { about: None, task: None, answer: None }
    }
}

impl<T: Send + 'static> BoardQuery<T> {
    pub fn new(about: BoardStamp, task: Task<Result<T, Limit>>) -> Self {
        Self { about: Some(about), task: Some(task), answer: None }
    }

    /// Call it every frame. Says whether the answer has just come.
    pub fn update(
        &mut self,
        workspace: &Workspace,
        notices: &mut Notices,
        awake: &mut Awake,
    ) -> bool {
        if self.about.as_mut().is_some_and(|about| !about.check(workspace)) {
            *self = Self::default();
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
        *self = Self::default();
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    /// The answer, unless the run has been changed since the question was asked.
    pub fn current_answer(&self) -> Option<&T> {
        self.answer().filter(|_| self.about.as_ref().is_some_and(BoardStamp::is_current))
    }

    /// The generation at which the question was asked.
    pub fn asked_at(&self) -> Option<u128> {
        self.about.as_ref().map(|about| about.generation)
    }
}
