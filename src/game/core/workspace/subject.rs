//! The board that a question was asked about, and whether the one on show is still that board.

use vivarium_engine::timeline::EditHistory;

use super::boards::Workspace;
use super::summary::Revision;

/// Resetting, rewinding, or taking an edit back all leave it current, if the run is the same again.
pub struct Subject {
    /// When the question was asked.
    pub generation: u128,
    pub course: EditHistory,
    /// The board that `is_current` was worked out for.
    checked: Revision,
    is_current: bool,
}

impl Subject {
    /// The board on show, which is taken back if it is lent.
    pub fn of(workspace: &mut Workspace) -> Self {
        let timeline = workspace.timeline();
        let generation = timeline.generation();
        let course = timeline.edits_to(generation);
        Self { generation, course, checked: workspace.revision(), is_current: true }
    }

    /// Compares it with the board on show. Says `false` if another board has taken its place.
    pub fn check(&mut self, workspace: &mut Workspace) -> bool {
        if !self.checked.is_same_board(workspace.revision()) {
            return false;
        }
        if !self.checked.is_same_course(workspace.revision()) {
            let timeline = workspace.timeline();
            let later = timeline.generation().max(self.generation);
            self.is_current = timeline.edits_to(later) == self.course;
            self.checked = workspace.revision();
        }
        true
    }

    /// Whether, at the last check, the run led from one of the two boards to the other unchanged.
    pub fn is_current(&self) -> bool {
        self.is_current
    }
}
