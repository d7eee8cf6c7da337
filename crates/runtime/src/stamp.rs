//! The board that a question was asked about, and whether the one on show is still that board.

use vivarium_engine::timeline::EditHistory;

use crate::runtime::Runtime;
use crate::snapshot::Revision;

/// Resetting, rewinding, or taking an edit back all leave it current, if the run is the same again.
pub struct BoardStamp {
    /// When the question was asked.
    pub generation: u128,
    /// What led to the board then.
    pub history: EditHistory,
    /// The board that `is_current` was worked out for.
    checked: Revision,
    is_current: bool,
}

impl BoardStamp {
    /// The board on show.
    pub fn of(runtime: &Runtime) -> Self {
        let timeline = runtime.timeline();
        let generation = timeline.generation();
        let history = timeline.edits_to(generation);
        Self { generation, history, checked: runtime.revision(), is_current: true }
    }

    /// Compares it with the board on show. Says `false` if another board has taken its place.
    pub fn check(&mut self, runtime: &Runtime) -> bool {
        if !self.checked.is_same_board(runtime.revision()) {
            return false;
        }
        if !self.checked.is_same_run(runtime.revision()) {
            let timeline = runtime.timeline();
            let later = timeline.generation().max(self.generation);
            self.is_current = timeline.edits_to(later) == self.history;
            self.checked = runtime.revision();
        }
        true
    }

    /// Whether, at the last check, the run led from one of the two boards to the other unchanged.
    pub fn is_current(&self) -> bool {
        self.is_current
    }
}
