//! Changing the annotations and the tour.

use vivarium_engine::Scene;
use vivarium_engine::guide::Guide;

use super::editor::Editor;

impl Editor<'_, '_> {
    /// Changes the annotations or the tour, as an undo step. `branch` is as for `edit_or_amend`.
    /// Says whether that was allowed.
    pub fn edit_guide(
        &mut self,
        branch: &mut Option<u64>,
        change: impl FnOnce(&mut Guide),
    ) -> bool {
        let Some(guide) = self.changed_guide(change) else { return false };
        let before = self.branch();
        self.change(&|timeline| {
            timeline.set_guide(guide.clone(), *branch == Some(before));
            Ok(())
        });
        if self.branch() != before {
            *branch = Some(self.branch());
        }
        true
    }

    /// Like `edit_guide`, as part of the edit of cells that has left the branch `from`, if one has.
    pub fn amend_guide(&mut self, from: u64, change: impl FnOnce(&mut Guide)) {
        if self.branch() == from {
            self.edit_guide(&mut None, change);
        } else if let Some(guide) = self.changed_guide(change) {
            let details = Scene { guide, ..self.workspace.details().clone() };
            self.workspace.timeline().amend_details(details);
        }
    }

    fn changed_guide(&mut self, change: impl FnOnce(&mut Guide)) -> Option<Guide> {
        let mut guide = self.workspace.details().guide.clone();
        change(&mut guide);
        let refusal = match self.workspace.is_sandbox_shown() {
            true => (!guide.is_usable()).then_some("guide-full"),
            false => Some("not-while-guarded"),
        };
        refusal.inspect(|id| self.notices.say(id, &[])).is_none().then_some(guide)
    }
}
