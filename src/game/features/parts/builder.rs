//! Changing the parts and their cells together.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_analysis::circuit::{Medium, cells_of};
use vivarium_engine::parts::{Part, Parts, Signal};
use vivarium_engine::{Cell, Pattern, Transform};
use vivarium_runtime::{Command, Edit};

use super::hand::Hand;
use super::layer::{Layer, at_generation, live_cells};
use crate::game::core::{Editor, Transport, View};

/// What a system needs to change the parts. Their phases are those at generation 0.
#[derive(SystemParam)]
pub(super) struct Builder<'w, 's> {
    pub layer: ResMut<'w, Layer>,
    pub hand: ResMut<'w, Hand>,
    pub view: Res<'w, View>,
    pub editor: Editor<'w, 's>,
}

impl Builder<'_, '_> {
    /// Brings the layer up to the board, and gives its medium, or says that the rule has none.
    pub fn medium(&mut self) -> Option<Medium> {
        self.layer.refresh(&self.editor, self.view.uncovered().centre(), true);
        let medium = self.layer.circuit.as_ref().map(|it| it.medium);
        if medium.is_none() {
            self.editor.notices.say("parts-other-rule", &[]);
        }
        medium
    }

    /// Puts `new` in place of `old`, with no signal in them, and selects them. Says whether it did.
    pub fn replace(&mut self, old: &[Part], new: Vec<Part>) -> bool {
        self.exchange((old, Pattern::new()), (new, None))
    }

    /// Turns `old` about the origin and moves them, with the signals in and between them.
    pub fn carry(&mut self, old: &[Part], turn: Transform, by: Cell) -> bool {
        let new = Vec::from_iter(old.iter().map(|it| it.placed(turn, by)));
        let Some(between) = self.gliders_between(old).filter(|_| old.len() > 1) else {
            return self.replace(old, new);
        };
        let cells = self.cells_under(old).union(&between).transformed(turn);
        let cells = cells.and_then(|cells| cells.translated(by.x, by.y));
        self.editor
            .notices
            .check(cells)
            .is_some_and(|it| self.exchange((old, between), (new, Some(it))))
    }

    /// Takes off `old` and some more cells, and puts on `new`, as these cells if they are given.
    pub fn exchange(
        &mut self,
        (old, more): (&[Part], Pattern),
        (new, cells): (Vec<Part>, Option<Pattern>),
    ) -> bool {
        let (Some(medium), Some(rest)) = (self.medium(), self.layer.without(old)) else {
            return false;
        };
        let mut parts =
            Parts::from_iter(self.layer.parts.iter().filter(|it| !old.contains(it)).cloned());
        parts.extend_from_slice(&new);
        if !parts.is_usable() || new.iter().any(|it| rest.is_taken(it)) {
            self.editor
                .notices
                .say(if parts.is_usable() { "parts-taken" } else { "parts-full" }, &[]);
            return false;
        }
        let add = cells
            .unwrap_or_else(|| cells_of(&at_generation(&new, self.editor.generation(), 1), medium));
        // A level is built before its run, so building takes it back there.
        if self.editor.in_challenge() && self.editor.generation() > 0 {
            self.editor.apply(Command::Restart);
            self.editor.commands.trigger(Transport::Pause);
        }
        let edit = Edit { remove: self.cells_under(old).union(&more), add };
        let is_done = self.editor.apply(Command::Build(edit, parts));
        if is_done {
            self.hand.selected = new;
            self.medium();
        }
        is_done
    }

    pub fn cells_under(&self, parts: &[Part]) -> Pattern {
        let (parts, board) = (self.layer.in_circuit(parts), live_cells(&self.editor));
        self.layer.circuit.as_ref().map(|it| it.cells_under(&parts, &board)).unwrap_or_default()
    }

    /// The cells of the gliders that have left one of `parts` for another.
    pub fn gliders_between(&mut self, parts: &[Part]) -> Option<Pattern> {
        self.medium()?;
        let is_between = |glider: &&(Signal, i64)| {
            parts.iter().flat_map(Part::outputs).any(|it| it.time_to(glider.0) >= Some(0))
                && parts.iter().flat_map(Part::inputs).any(|it| glider.0.time_to(it) >= Some(0))
        };
        let circuit = self.layer.circuit.as_ref()?;
        let flying =
            circuit.signals.iter().filter(|it| circuit.medium == Medium::Life && it.1 == 0);
        Some(flying.filter(is_between).fold(Pattern::new(), |all, it| all.union(&it.0.cells())))
    }

    /// `parts` moved onto a signal that passes them, as if `old` were not there.
    pub fn snapped(&self, old: &[Part], parts: &[Part], slack: u64) -> Option<Vec<Part>> {
        let rest = self.layer.without(old)?;
        let snapped = rest.snap(&rest.predict(), &self.layer.in_circuit(parts), slack)?;
        Some(self.layer.as_stored(&snapped))
    }
}
