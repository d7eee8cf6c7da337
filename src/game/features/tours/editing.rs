//! Recording stops, and changing the one on show.

use bevy::prelude::*;
use vivarium_engine::annotations::Stop;
use vivarium_viewer::Touring;

use crate::game::core::{Editor, Transport, View};
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Typing>().add_observer(edit);
}

#[derive(Event, Clone)]
pub(super) enum EditTour {
    /// Adds a stop at this view and generation, after the one on show or else at the end.
    Add,
    Caption(String),
    Plays(bool),
    /// Gives the stop this view and generation.
    MoveHere,
    /// Changes places with the stop of this index.
    SwapWith(usize),
    Remove,
}

#[derive(Resource, Default)]
pub(super) struct Typing {
    /// The stop whose caption is being typed, and the undo step that this has begun.
    step: (usize, Option<u64>),
    /// Whether a new stop's field is yet to get the keyboard.
    pub is_new: bool,
}

fn edit(
    edit: On<EditTour>,
    mut touring: ResMut<Touring>,
    mut typing: ResMut<Typing>,
    mut editor: Editor,
    view: Res<View>,
) {
    let here = (Some(view.frame()), Some(editor.generation()));
    let count = editor.details().markup.tour.len();
    let shown = touring.stop.filter(|&index| index < count);
    let mut index = match (edit.event(), shown) {
        (EditTour::Add, _) => shown.map_or(count, |index| index + 1),
        (_, Some(index)) => index,
        (_, None) => return,
    };
    let is_typed = matches!(edit.event(), EditTour::Caption(_) | EditTour::Add);
    let mut branch = typing
        .step
        .1
        .filter(|_| matches!(edit.event(), EditTour::Caption(_)) && typing.step.0 == index);
    let is_done = editor.edit_markup(&mut branch, |markup| {
        let tour = &mut markup.tour;
        match edit.event().clone() {
            EditTour::Add => {
                tour.insert(index, Stop { view: here.0, generation: here.1, ..default() })
            }
            EditTour::Caption(caption) => tour[index].caption = caption,
            EditTour::Plays(plays) => tour[index].plays = plays,
            EditTour::MoveHere => (tour[index].view, tour[index].generation) = here,
            EditTour::SwapWith(other) if other < count => {
                tour.swap(std::mem::replace(&mut index, other), other)
            }
            EditTour::SwapWith(_) => {}
            EditTour::Remove => _ = tour.remove(index),
        }
    });
    if !is_done {
        return;
    }
    (touring.stop, typing.step) = (Some(index), (index, branch.filter(|_| is_typed)));
    if let EditTour::Add = edit.event() {
        (touring.is_editing, touring.heading, typing.is_new) = (true, None, true);
        editor.commands.trigger(Transport::Pause);
        editor.commands.trigger(HideSheet);
    }
}
