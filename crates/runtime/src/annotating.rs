//! Changing the annotations and the tour.

use vivarium_engine::annotations::Markup;
use vivarium_engine::timeline::Details;

use crate::event::Refusal;
use crate::runtime::Runtime;

impl Runtime {
    pub(crate) fn annotate(&mut self, markup: Markup, branch: Option<u64>) -> Result<(), Refusal> {
        self.vet_annotations(&markup)?;
        self.timeline.set_markup(markup, branch == Some(self.branch()));
        self.is_unsaved = true;
        Ok(())
    }

    pub(crate) fn amend_annotations(&mut self, markup: Markup, from: u64) -> Result<(), Refusal> {
        if self.branch() == from {
            return self.annotate(markup, None);
        }
        self.vet_annotations(&markup)?;
        self.timeline.amend_details(Details { markup, ..Details::clone(self.details()) });
        Ok(())
    }

    fn vet_annotations(&self, markup: &Markup) -> Result<(), Refusal> {
        self.require_sandbox()?;
        markup.is_usable().then_some(()).ok_or(Refusal::AnnotationsFull)
    }
}
