//! Selecting cells by a rectangle, a lasso or as an object, and changing them.

mod advancing;
mod area;
mod carried;
mod controls;
mod editor;
mod edits;
mod filling;
mod history;
mod lasso;
mod motion;
mod objects;
mod typed;

pub use advancing::Advance;
pub use area::{LASSO, MOVE, SELECT, Selection};
use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use controls::{SHIFTS, TURNS};
pub use editor::SelectionEditor;
pub use edits::{Become, EditSelection};
pub use filling::{FillWithSoup, FillWithTiles};
pub use motion::Rearrange;
pub use objects::{nearest, slack};
pub use typed::typed_cells;
use vivarium_engine::Transform;

use crate::game::core::{AddCommands, Command, Group, Place, icon};
use crate::game::shell::Dialog;

const MENU: Place = Place::SelectionMenu;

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
        Command::new("deselect", icon::X, EditSelection::Deselect),
        Command::new("clear-outside", icon::SELECTION_INVERSE, EditSelection::ClearOutside)
            .at(MENU, 50),
        Command::new("fill", icon::DICE_THREE, Dialog::new("fill", filling::ask)).at(MENU, 60),
        Command::new("shrink", icon::ARROWS_IN, EditSelection::Shrink).shift(Key::S).at(MENU, 30),
        Command::new("fit-selection", icon::CORNERS_OUT, EditSelection::Fit)
            .key(Key::Z)
            .at(MENU, 31),
        Command::new("advance-inside", icon::SELECTION_FOREGROUND, Advance::Inside)
            .key(Key::A)
            .repeating()
            .at(MENU, 40),
        Command::new("advance-outside", icon::SELECTION_BACKGROUND, Advance::Outside)
            .shift(Key::A)
            .repeating()
            .at(MENU, 41),
        turn("turn-right", icon::ARROW_CLOCKWISE, Transform::Clockwise).shift(Key::Period),
        turn("turn-left", icon::ARROW_COUNTER_CLOCKWISE, Transform::Anticlockwise)
            .shift(Key::Comma)
            .at(MENU, 20),
        turn("flip-x", icon::FLIP_HORIZONTAL, Transform::FlipX).key(Key::X),
        turn("flip-y", icon::FLIP_VERTICAL, Transform::FlipY).key(Key::Y).at(MENU, 21),
        nudge("nudge-left", icon::CARET_LEFT, Key::ArrowLeft, -1, 0),
        nudge("nudge-right", icon::CARET_RIGHT, Key::ArrowRight, 1, 0),
        nudge("nudge-up", icon::CARET_UP, Key::ArrowUp, 0, -1),
        nudge("nudge-down", icon::CARET_DOWN, Key::ArrowDown, 0, 1),
    ];
    // The other two have buttons beside the first's once that is chosen.
    let tools = vec![
        SELECT.command(icon::SELECTION, Key::S, 40),
        LASSO.unplaced_command(icon::LASSO).key(Key::Q),
        MOVE.unplaced_command(icon::ARROWS_OUT_CARDINAL).key(Key::V),
    ];
    app.add_plugins((area::plugin, controls::plugin, edits::plugin, history::plugin))
        .add_plugins((advancing::plugin, filling::plugin))
        .add_commands(Group::Edit, 20, commands)
        .add_commands(Group::Tools, 10, tools);
}
