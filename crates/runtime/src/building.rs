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
        if self.challenge.as_ref().is_some_and(|it| it.0.table().is_some()) {
            return self.build_in_level(parts);
        }
        self.require_sandbox()?;
        parts.is_usable().then_some(()).ok_or(Refusal::PartsFull)?;
        let from = self.branch();
        self.edit(edit)?;
        self.amend_annotations(Markup { parts, ..self.details().markup.clone() }, from)
    }

    /// In a level the cells follow from the parts.
    fn build_in_level(&mut self, parts: Parts) -> Result<(), Refusal> {
        let Some((level, _)) = self.challenge.as_ref().filter(|_| self.generation() == 0) else {
            return Err(Refusal::RewindFirst);
        };
        level.allows_parts(&parts).map_err(Refusal::Cells)?;
        let (board, from) = (level.board_of(&parts), self.branch());
        let markup = Markup { parts, ..self.details().markup.clone() };
        self.change(&|timeline| timeline.edit(&board))?;
        if self.branch() == from {
            self.timeline.set_markup(markup, false);
        } else {
            self.timeline.amend_details(Details { markup, ..Details::clone(self.details()) });
        }
        Ok(())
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
