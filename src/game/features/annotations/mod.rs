//! Labels, arrows and boxes on the board: showing them, and the tools that make and change them.

mod card;
mod chosen;
mod painting;
mod riding;
mod strokes;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use chosen::{ARROW, BOX, LABEL};
use painting::Hidden;

use crate::game::core::{Action, AddCommands, Command, Group, Place, Tool, Workspace, icon};

pub(super) fn plugin(app: &mut App) {
    // They have no buttons in the tool strip, which is for what every player needs.
    let choose = |tool: Tool, icon| {
        tool.unplaced_command(icon)
            .enabled_when(|world| !world.resource::<Workspace>().in_challenge())
    };
    let toggle = Action::change(|hidden: &mut Hidden| hidden.0 ^= true);
    let commands = vec![
        choose(LABEL, icon::TEXT_T).key(Key::T).at(Place::EditMenu, 30),
        choose(ARROW, icon::ARROW_UP_RIGHT),
        choose(BOX, icon::BOUNDING_BOX),
        Command::new("show-annotations", icon::EYE, toggle)
            .on_when(|world| !world.resource::<Hidden>().0),
    ];
    app.add_plugins((
        painting::plugin,
        chosen::plugin,
        strokes::plugin,
        card::plugin,
        riding::plugin,
    ))
    .add_commands(Group::Tools, 35, commands);
}
