//! Changing the board and the selection together.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::area::Selection;
use super::carried::{Carried, Load};
use super::history::History;
use crate::game::core::{Edit, Editor};
use crate::life::guide::Annotation;
use crate::life::paste::{self, Paste, PasteMode};
use crate::life::{Limit, Pattern, Rect};

/// What a system needs to change the board and the selection together.
#[derive(SystemParam)]
pub struct SelectionEditor<'w, 's> {
    pub(super) selection: ResMut<'w, Selection>,
    history: ResMut<'w, History>,
    pub editor: Editor<'w, 's>,
}

impl SelectionEditor<'_, '_> {
    /// Adds `cells` and `annotations` to the board, selected. Says whether that was allowed.
    pub fn place(&mut self, cells: Pattern, annotations: Vec<Annotation>) -> bool {
        let Some(area) = cells.bounds() else { return true };
        let from = self.editor.branch();
        let is_done = self.swap_load(&Load::default(), cells, area);
        if is_done {
            self.swap_annotations(from, &[], annotations);
            self.selection.subject = Some(self.subject_in(area));
        }
        is_done
    }

    /// Like `place`, where `mode` says what becomes of each cell in the box round `cells`.
    pub fn combine(
        &mut self,
        cells: Pattern,
        annotations: Vec<Annotation>,
        mode: PasteMode,
    ) -> bool {
        let Some(area) = cells.bounds().filter(|_| mode != paste::OR) else {
            return self.place(cells, annotations);
        };
        let (from, paste) =
            (self.editor.branch(), Paste::new(cells, mode, 0));
        let is_done = self.edit(&mut |board| {
            let remove = board.cropped(area);
            Ok(Edit { add: paste.apply(&remove, 0)?, remove })
        });
        if is_done {
            if self.editor.branch() == from {
                self.editor.notices.say("paste-changed-nothing", &[]);
            }
            *self.selection = Selection { area: Some(area), ..default() };
            self.swap_annotations(from, &[], annotations);
        }
        is_done
    }

    /// Makes `cells` the selection's own in place of those that it has, with `area` as its box.
    pub(super) fn exchange(&mut self, cells: Pattern, area: Option<Rect>) {
        let Some(old) = self.selection.area else { return };
        let (load, area) = (self.load(old), area.unwrap_or(old));
        if self.swap_load(&load, cells, area) {
            self.selection.subject = self.selection.subject.map(|_| self.subject_in(area));
        }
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
            self.editor.outdate_details(replaces_all);
        }
    }

    /// Takes `old` off the board, and makes `cells`, in `area`, the selection's own.
    pub(super) fn swap_load(&mut self, old: &Load, cells: Pattern, area: Rect) -> bool {
        let mut covered = Pattern::new();
        let is_done = self.edit(&mut |board| {
            let remove = old.cells.difference(&old.covered);
            let uncovered = board.difference(&remove).union(&old.covered);
            covered = uncovered.intersection(&cells);
            Ok(Edit { remove, add: old.covered.union(&cells) })
        });
        if is_done {
            let contents = self.editor.pattern().cropped(area);
            let carried = Carried::new(Load { cells, covered }, contents, self.editor.generation());
            (self.selection.area, self.selection.carried) = (Some(area), Some(carried));
        }
        is_done
    }

    /// The same for annotations, in the undo step that has left the branch `from`. A challenge's
    /// stay as they are.
    pub(super) fn swap_annotations(&mut self, from: u64, old: &[Annotation], new: Vec<Annotation>) {
        if self.editor.is_sandbox_shown() && old != new {
            self.editor.amend_guide(from, |guide| {
                guide.annotations.retain(|it| !old.contains(it) && !new.contains(it));
                guide.annotations.extend_from_slice(&new);
            });
        }
        self.selection.annotations = Some(new);
    }

    pub(super) fn edit(&mut self, plan: &mut dyn FnMut(&Pattern) -> Result<Edit, Limit>) -> bool {
        let from = self.editor.branch();
        let is_done = self.editor.edit(plan);
        if self.editor.branch() != from {
            let selection = Selection { drag: None, ..self.selection.clone() };
            self.history.note_change(from, selection, &mut self.editor);
        }
        is_done
    }

    /// The load as the next edit will find it.
    pub(super) fn load(&mut self, area: Rect) -> Load {
        self.editor.catch_up();
        self.selection.load(area, &mut self.editor)
    }

    pub(super) fn subject_in(&mut self, area: Rect) -> (u128, u128) {
        (self.editor.generation(), self.editor.pattern().cropped(area).population())
    }

    /// The generation at which the stamp or object was whole in `area`, if it no longer is, or can
    /// no longer be told from the cells round it.
    pub(super) fn outrun_since(&mut self, area: Rect) -> Option<u128> {
        let ((then, population), now) = (self.selection.subject?, self.editor.generation());
        let contents = self.editor.pattern().cropped(area);
        let is_mixed = (self.selection.carried.as_ref())
            .is_some_and(|carried| carried.has_company && carried.load(&contents, now).is_none());
        (then != now && (contents.population() != population || is_mixed)).then_some(then)
    }
}
