//! One piece of work, in several tasks.

use serde::de::DeserializeOwned;

use crate::pool::{Task, Work};

/// Tasks whose results are taken as they come. Dropping it cancels them.
pub struct Shares<T>(Vec<Task<T>>);

impl<T: DeserializeOwned + Send + 'static> Shares<T> {
    /// Starts so many. `work` is told which of how many each is.
    pub fn start<W: Work<Output = T>>(shares: usize, work: impl Fn((usize, usize)) -> W) -> Self {
        Self((0..shares).map(|share| Task::start(work((share, shares)))).collect())
    }

    /// The next result of any of them, if there is one yet.
    pub fn poll(&mut self) -> Option<T> {
        let result = self.0.iter_mut().find_map(Task::poll);
        self.0.retain(|task| !task.is_finished());
        result
    }

    /// Whether every result has been taken.
    pub fn is_finished(&self) -> bool {
        self.0.is_empty()
    }

    /// The progress of the slowest, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.0.iter().map(Task::progress).fold(1.0, f32::min)
    }
}
