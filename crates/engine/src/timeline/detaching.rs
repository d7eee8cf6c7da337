//! Letting another thread step a board, while its history stays here and can still be changed.

use std::mem::swap;

use super::state::Timeline;

#[doc(hidden)]
impl Timeline {
    /// A copy with no engine and nothing to undo.
    pub fn frozen(&self) -> Self {
        let copy = Self::with_run(self.simulation.frozen(), self.run.clone());
        let Self { effort, revision, interventions, .. } = *self;
        Self { details: self.details.clone(), effort, revision, interventions, ..copy }
    }

    /// A copy that takes the engine with it. This one can still be read and changed.
    pub fn detach(&mut self) -> Self {
        let mut copy = self.frozen();
        swap(&mut self.simulation, &mut copy.simulation);
        copy
    }

    /// Moves to where a detached copy has got, if no cell has been changed here since. Returns
    /// what that leaves to be freed.
    pub fn follow(&mut self, mut copy: Self) -> Self {
        swap(&mut self.simulation, &mut copy.simulation);
        swap(&mut self.run, &mut copy.run);
        (self.effort, self.revision, self.interventions) =
            (copy.effort, copy.revision, copy.interventions);
        self.trim();
        copy
    }

    /// Takes back only the engine of a detached copy, for the sake of its caches.
    pub fn reuse_engine(&mut self, copy: Self) {
        self.simulation.reuse_engine(copy.simulation);
    }

    /// Tells the engine that the board is being shown, and how many generations are to come.
    pub fn expect(&mut self, generations: u128) {
        self.simulation.expect(generations);
    }

    /// Starts or stops recording where the engine looks.
    pub fn watch_work(&mut self, on: bool) {
        self.simulation.watch_work(on);
    }
}
