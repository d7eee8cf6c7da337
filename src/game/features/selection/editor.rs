//! Changing the board and the selection together.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_engine::annotations::Annotation;
use vivarium_engine::paste::{OR, Paste, PasteMode, XOR};
use vivarium_engine::{Limit, Pattern, Rect};
use vivarium_runtime::{Command, Edit};

use super::area::Selection;
use super::carried::{Carried, Load};
use super::history::History;
use crate::game::core::{Editor, Transport};

/// What a system needs to change the board and the selection together.
#[derive(SystemParam)]
pub struct SelectionEditor<'w, 's> {
    pub selection: ResMut<'w, Selection>,
    history: ResMut<'w, History>,
    pub editor: Editor<'w, 's>,
}

impl SelectionEditor<'_, '_> {
    /// Puts `cells` and `annotations` on the board, selected. `mode` says what becomes of each cell
    /// in the box round `cells`. Says whether that was allowed.
    pub fn place(
        &mut self,
        cells: Pattern,
        mut annotations: Vec<Annotation>,
        mode: PasteMode,
    ) -> bool {
        let Some(area) = cells.bounds() else { return true };
        let from = self.editor.branch();
        let is_done = self.swap_load(&Load { mode, ..Load::of(Pattern::new()) }, cells, area);
        if is_done {
            if mode != OR && self.editor.branch() == from {
                self.editor.notices.say("paste-changed-nothing", &[]);
            }
            annotations.iter_mut().for_each(|it| it.tie_to(area));
            self.swap_annotations(from, &[], annotations);
            self.selection.is_object = true;
        }
        is_done
    }

    /// Selects these cells of the board alone, whatever else is in their box.
    pub fn select(&mut self, cells: Pattern) {
        *self.selection = Selection::of_cells(cells, &self.editor);
    }

    /// Makes `cells` the selection's own in place of those that it has, with `area` as its box.
    pub fn exchange(&mut self, cells: Pattern, area: Option<Rect>) {
        let Some(old) = self.selection.area else { return };
        let load = self.load(old);
        self.swap_load(&load, cells, area.unwrap_or(old));
    }

    /// Replaces all that is in the selection's box with what `make` gives for it.
    pub(super) fn fill(&mut self, make: &dyn Fn(Rect) -> Result<Pattern, Limit>) {
        let Some(area) = self.selection.area else {
            return self.editor.notices.say("select-first", &[]);
        };
        let (from, mut replaces_all) = (self.editor.branch(), false);
        let is_done = self.edit(&mut |board| {
            let remove = board.cropped(area);
            replaces_all = !board.is_empty() && remove == *board;
            Ok(Edit { add: make(area)?, remove })
        });
        if is_done {
            *self.selection = Selection { area: Some(area), ..default() };
        }
        if self.editor.branch() != from {
            self.editor.apply(Command::OutdateDetails { is_pattern_gone: replaces_all });
        }
    }

    /// Takes `old` off the board, and makes `cells`, in `area` and in the same mode, the selection's
    /// own.
    pub(super) fn swap_load(&mut self, old: &Load, cells: Pattern, area: Rect) -> bool {
        let (mut covered, mode) = (Pattern::new(), old.mode);
        let is_done = self.edit(&mut |board| {
            let uncovered = board.difference(&old.cells).union(&old.covered);
            covered = match cells.bounds() {
                Some(bounds) if mode != OR && mode != XOR => uncovered.cropped(bounds),
                _ => uncovered.intersection(&cells),
            };
            let placed = match mode {
                OR => cells.clone(),
                _ => Paste::new(cells.clone(), mode, 0).apply(&covered, 0)?,
            };
            let add = old.covered.difference(&covered).union(&placed);
            Ok(Edit { remove: old.cells.union(&covered), add })
        });
        if is_done {
            let (contents, now) = (self.editor.pattern().cropped(area), self.editor.generation());
            let carried = Carried::new(Load { cells, covered, mode }, contents, now);
            (self.selection.area, self.selection.carried) = (Some(area), Some(carried));
        }
        is_done
    }

    /// The same for annotations, in the undo step that has left the branch `from`. A challenge's
    /// stay as they are.
    pub(super) fn swap_annotations(&mut self, from: u64, old: &[Annotation], new: Vec<Annotation>) {
        if !self.editor.in_challenge() && old != new {
            let mut markup = self.editor.details().markup.clone();
            markup.annotations.retain(|it| !old.contains(it) && !new.contains(it));
            markup.annotations.extend_from_slice(&new);
            self.editor.apply(Command::AmendAnnotations(markup, from));
        }
        self.selection.annotations = Some(new);
    }

    pub(super) fn edit(&mut self, plan: &mut dyn FnMut(&Pattern) -> Result<Edit, Limit>) -> bool {
        let from = self.editor.branch();
        let is_done = self.editor.edit(plan);
        if self.editor.branch() != from {
            let selection = Selection { drag: None, ..self.selection.clone() };
            self.history.note_change(from, selection, &self.editor);
        }
        is_done
    }

    /// The selection's own cells, if its box is `area`.
    pub(super) fn load(&self, area: Rect) -> Load {
        self.selection.load(area, &self.editor)
    }

    /// Says that the selected cells have changed since the generation `then`, and offers to go there.
    pub(super) fn offer_way_back(&mut self, then: u128) {
        let notices = &mut self.editor.notices;
        notices.say("selection-outrun", &[("generation", &notices.translations.number(then))]);
        notices.offer("go-to-selection", Transport::GoTo(then));
    }
}
