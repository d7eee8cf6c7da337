//! Changing the circuit parts together with their cells.

use vivarium_engine::Pattern;
use vivarium_engine::annotations::Markup;
use vivarium_engine::parts::Parts;
use vivarium_engine::timeline::Details;
use vivarium_library::challenge::wire;

use crate::command::Edit;
use crate::event::Refusal;
use crate::runtime::Runtime;

impl Runtime {
    pub(crate) fn build(&mut self, edit: &Edit, parts: Parts) -> Result<(), Refusal> {
        self.require_sandbox()?;
        parts.is_usable().then_some(()).ok_or(Refusal::PartsFull)?;
        let from = self.branch();
        self.edit(edit)?;
        self.amend_annotations(Markup { parts, ..self.details().markup.clone() }, from)
    }

    /// Drops the parts that the edit from `before` to `after` has touched, and those that were broken
    /// already, as part of that edit. An electron that is put on a wire leaves it whole.
    pub(crate) fn dissolve_parts(&mut self, before: &Pattern, after: &Pattern) {
        let old = &self.details().markup.parts;
        if old.is_empty() {
            return;
        }
        let changed = match wire(self.rule()) {
            Some(_) => before.difference(after).union(&after.difference(before)),
            None => before.symmetric_difference(after),
        };
        let whole = old.iter().filter(|part| !part.covers(&changed) && part.is_on(after));
        let parts = Parts::from_iter(whole.cloned());
        if parts.len() < old.len() {
            let mut details = Details::clone(self.details());
            details.markup.parts = parts;
            self.timeline.amend_details(details);
        }
    }
}
