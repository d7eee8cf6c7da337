//! Building machines from parts that snap together, with the path of each signal drawn as you go.

mod builder;
mod card;
mod connecting;
mod edits;
mod hand;
mod holding;
mod layer;
mod making;
mod opening;
mod own;
mod painting;
mod strokes;
mod tray;
mod words;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use card::{PartsCard, side_column};
use edits::EditParts;
pub use hand::{Hand, HoldParts};
pub use layer::{Layer, PARTS, at_generation};
pub use own::{KeepParts, OwnParts};
pub use painting::{INPUT, OUTPUT};

use crate::game::core::{AddCommands, Command, Group, Place, icon};
use crate::game::shell::Dialog;

pub(super) fn plugin(app: &mut App) {
    let tool = PARTS.unplaced_command(icon::CIRCUITRY).shift(Key::P).at(Place::Tools, 45);
    let commands = vec![
        Command::new("parts-duplicate", icon::COPY, EditParts::Duplicate).shift(Key::V),
        Command::new("parts-group", icon::BOUNDING_BOX, EditParts::Group)
            .shift(Key::O)
            .on_when(|world| world.resource::<Hand>().is_one_group()),
        Command::new("parts-slide-back", icon::MINUS, EditParts::Slide(-1))
            .shift(Key::Q)
            .repeating(),
        Command::new("parts-slide-on", icon::PLUS, EditParts::Slide(1)).shift(Key::E).repeating(),
        Command::new("parts-later", icon::REWIND, EditParts::Advance(-1)),
        Command::new("parts-earlier", icon::FAST_FORWARD, EditParts::Advance(1)),
        Command::new("parts-send", icon::LIGHTNING, EditParts::Send),
        Command::new("parts-connect", icon::PATH, connecting::ToggleConnecting)
            .shift(Key::R)
            .on_when(|world| world.resource::<Hand>().is_connecting),
        Command::new("parts-loop", icon::REPEAT, Dialog::asking("parts-loop", making::ask_period)),
        Command::new("parts-make", icon::PACKAGE, Dialog::asking("parts-make", making::ask_name))
            .at(Place::SelectionMenu, 70),
    ];
    app.add_plugins((
        layer::plugin,
        holding::plugin,
        strokes::plugin,
        edits::plugin,
        connecting::plugin,
    ))
    .add_plugins((making::plugin, own::plugin, opening::plugin, painting::plugin, card::plugin))
    .add_commands(Group::Tools, 15, vec![tool])
    .add_commands(Group::Edit, 40, commands);
}
