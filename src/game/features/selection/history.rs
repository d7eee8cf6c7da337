//! Undo and redo bring back the selection that went with the board.

use bevy::prelude::*;

use super::area::Selection;
use crate::game::core::{BranchSwapped, Replaced, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>().add_observer(bring_back).add_observer(forget);
}

/// As many as the timeline has undo steps.
const MOST_KEPT: usize = 1000;

/// The selections with which branches of the timeline were left, and the numbers of those.
#[derive(Resource, Default)]
pub struct History(Vec<(u64, Selection)>);

impl History {
    /// Notes the selection from before a change, which has closed the way to any later branch.
    pub fn note_change(&mut self, from: u64, selection: Selection, workspace: &Workspace) {
        self.0.retain(|(branch, _)| *branch < from);
        self.note(from, selection, workspace);
    }

    fn note(&mut self, from: u64, selection: Selection, workspace: &Workspace) {
        let oldest = workspace.timeline().oldest_branch();
        self.0.retain(|(branch, _)| *branch >= oldest && *branch != from);
        if self.0.len() >= MOST_KEPT {
            self.0.remove(0);
        }
        self.0.push((from, selection));
    }
}

/// Across a change that was not the selection's own, it stays as it is.
fn bring_back(
    swap: On<BranchSwapped>,
    mut history: ResMut<History>,
    mut selection: ResMut<Selection>,
    workspace: Res<Workspace>,
) {
    selection.drag = None;
    history.note(swap.from, selection.clone(), &workspace);
    let now = workspace.branch();
    if let Some(index) = history.0.iter().position(|(branch, _)| *branch == now) {
        *selection = history.0.remove(index).1;
    }
}

/// A board that was opened may have a timeline of its own, with the same numbers.
fn forget(replaced: On<Replaced>, mut history: ResMut<History>, mut selection: ResMut<Selection>) {
    *selection = default();
    if replaced.is_opened {
        history.0.clear();
    }
}
