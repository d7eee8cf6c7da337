//! Changing the annotations and the tour.

use vivarium_engine::guide::Guide;
use vivarium_engine::timeline::Details;

use crate::event::Refusal;
use crate::runtime::Runtime;

impl Runtime {
    pub(crate) fn annotate(&mut self, guide: Guide, branch: Option<u64>) -> Result<(), Refusal> {
        self.vet_annotations(&guide)?;
        self.timeline.set_guide(guide, branch == Some(self.branch()));
        self.is_unsaved = true;
        Ok(())
    }

    pub(crate) fn amend_annotations(&mut self, guide: Guide, from: u64) -> Result<(), Refusal> {
        if self.branch() == from {
            return self.annotate(guide, None);
        }
        self.vet_annotations(&guide)?;
        self.timeline.amend_details(Details { guide, ..Details::clone(self.details()) });
        Ok(())
    }

    fn vet_annotations(&self, guide: &Guide) -> Result<(), Refusal> {
        self.require_sandbox()?;
        guide.is_usable().then_some(()).ok_or(Refusal::AnnotationsFull)
    }
}
