//! What can be done to the selection and its cells.

use bevy::prelude::*;
use vivarium_engine::{Pattern, Rect};
use vivarium_runtime::Edit;

use super::area::Selection;
use super::editor::SelectionEditor;
use super::motion::Rearrange;
use crate::game::core::{AddEscape, GameSystems, Look, Notices, Tools};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(edit)
        .add_observer(rearrange)
        .add_observer(|cells: On<Become>, mut both: SelectionEditor, tools: Res<Tools>| {
            if tools.temporary.is_none() {
                both.exchange(cells.0.clone(), cells.0.bounds());
            }
        })
        .add_systems(Update, withdraw_offer.in_set(GameSystems::Work))
        .on_escape(|world| world.resource::<Selection>().area.is_some(), EditSelection::Deselect);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum EditSelection {
    Select(Rect),
    SelectAll,
    Deselect,
    /// Removes its own cells. While a temporary tool has the pointer, that takes it instead.
    Delete,
    ClearOutside,
    /// Draws the box in to its own cells.
    Shrink,
    /// Fills the view with it.
    Fit,
    Fill {
        density: f64,
        seed: u64,
    },
}

/// Puts these cells in place of the selection's own, unless a temporary tool has the pointer and
/// takes them instead.
#[derive(Event, Clone)]
pub struct Become(pub Pattern);

fn rearrange(change: On<Rearrange>, mut both: SelectionEditor, tools: Res<Tools>) {
    if tools.temporary.is_some() {
        return;
    }
    let Some(area) = both.selection.area else {
        return both.editor.notices.say("select-first", &[]);
    };
    let load = both.load(area);
    if let Some(then) = both.selection.outrun_since(&both.editor) {
        return both.offer_way_back(then);
    }
    let area = load.reach(area);
    let (from, old) = (both.editor.branch(), both.selection.own_annotations(area, &both.editor));
    let mut annotations = old.clone();
    let moved = change.carry(&load.cells, &mut annotations, area, both.editor.rule());
    if let Some((cells, to)) = both.editor.notices.check(moved)
        && both.swap_load(&load, cells, to)
    {
        both.swap_annotations(from, &old, annotations);
    }
}

/// The offer to go back is about one selection.
fn withdraw_offer(selection: Res<Selection>, mut notices: Notices, mut area: Local<Option<Rect>>) {
    if std::mem::replace(&mut *area, selection.area) != selection.area {
        notices.withdraw("selection-outrun");
    }
}

fn edit(edit: On<EditSelection>, mut both: SelectionEditor, tools: Res<Tools>) {
    match (*edit, both.selection.area) {
        (EditSelection::Select(area), _) => {
            *both.selection = Selection::of_contents(area, &both.editor)
        }
        (EditSelection::SelectAll, _) => {
            let all = Selection::of_cells(both.editor.pattern(), &both.editor);
            *both.selection = Selection { is_object: false, ..all };
        }
        (EditSelection::Deselect, _) => *both.selection = default(),
        (EditSelection::Delete, _) if tools.temporary.is_some() => {}
        (_, None) => both.editor.notices.say("select-first", &[]),
        (EditSelection::Delete, Some(area)) => {
            let load = both.load(area);
            if let Some(then) = both.selection.torn_since(&both.editor) {
                return both.offer_way_back(then);
            }
            let (from, old) =
                (both.editor.branch(), both.selection.own_annotations(area, &both.editor));
            if both.swap_load(&load, Pattern::new(), area) {
                both.swap_annotations(from, &old, Vec::new());
                both.selection.is_object = false;
            }
        }
        (EditSelection::ClearOutside, Some(area)) => {
            let own = both.load(area).cells;
            if let Some(then) = both.selection.torn_since(&both.editor) {
                return both.offer_way_back(then);
            }
            both.edit(&mut |board| Ok(Edit::removing(board.difference(&own))));
        }
        (EditSelection::Shrink, Some(area)) => match both.load(area).cells {
            own if own.is_empty() => both.editor.notices.say("selection-empty", &[]),
            own => *both.selection = Selection::of_cells(own, &both.editor),
        },
        (EditSelection::Fit, Some(area)) => both.editor.commands.trigger(Look::FitTo(area)),
        (EditSelection::Fill { density, seed }, _) => {
            both.fill(&|area| Pattern::random(area, density, seed))
        }
    }
}
