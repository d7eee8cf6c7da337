//! Selecting a rectangle of the board, and changing the cells in it.

mod area;
mod carried;
mod controls;
mod edits;
mod history;
mod motion;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{AddCommands, Command, Group, Place, icon};
use crate::game::shell::Dialog;
use crate::life::Transform;

pub use area::{SELECT, Selection};
pub use controls::TURNS;
pub use edits::{EditSelection, SelectionEditor};
pub use motion::Rearrange;

pub(super) fn plugin(app: &mut App) {
    let turn = |id, icon, transform| Command::new(id, icon, Rearrange::Turn(transform));
    let nudge =
        |id, icon, key, x, y| Command::new(id, icon, Rearrange::Move(x, y)).shift(key).repeating();
    let commands = vec![
        Command::new("select-all", icon::SELECTION_ALL, EditSelection::SelectAll)
            .ctrl(Key::A)
            .at(Place::EditMenu, 20),
        Command::new("delete", icon::BACKSPACE, EditSelection::Delete)
            .key(Key::Delete)
            .key(Key::Backspace),
        Command::new("clear-outside", icon::SELECTION_INVERSE, EditSelection::ClearOutside),
        Command::new("fill", icon::DICE_THREE, Dialog::new("fill", controls::fill)),
        turn("turn-right", icon::ARROW_CLOCKWISE, Transform::Clockwise).shift(Key::Period),
        turn("turn-left", icon::ARROW_COUNTER_CLOCKWISE, Transform::Anticlockwise)
            .shift(Key::Comma),
        turn("flip-x", icon::FLIP_HORIZONTAL, Transform::FlipX).key(Key::X),
        turn("flip-y", icon::FLIP_VERTICAL, Transform::FlipY).key(Key::Y),
        nudge("nudge-left", icon::CARET_LEFT, Key::ArrowLeft, -1, 0),
        nudge("nudge-right", icon::CARET_RIGHT, Key::ArrowRight, 1, 0),
        nudge("nudge-up", icon::CARET_UP, Key::ArrowUp, 0, -1),
        nudge("nudge-down", icon::CARET_DOWN, Key::ArrowDown, 0, 1),
    ];
    app.add_plugins((area::plugin, controls::plugin, edits::plugin, history::plugin))
        .add_commands(Group::Edit, 20, commands)
        .add_commands(Group::Tools, 10, vec![SELECT.command(icon::SELECTION, Key::S, 40)]);
}
