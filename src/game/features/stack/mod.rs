//! Time as a third dimension: the last generations as cubes, in place of the board.

mod card;
mod orbiting;
mod picking;
mod render;
mod stacked;

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::egui::Key;
pub use stacked::{Stacked, ToggleStack};

use crate::game::core::{AddCommands, AddEscape, Command, Group, Place, icon};

pub(super) fn plugin(app: &mut App) {
    let is_on = |world: &World| world.contains_resource::<Stacked>();
    let command = Command::new("stack", icon::CUBE, ToggleStack)
        .shift(Key::Z)
        .at(Place::PlacesMenu, 35)
        .enabled_when(|world| !stacked::needs_board(world.resource(), world.resource()))
        .on_when(is_on);
    app.add_commands(Group::View, 15, vec![command]).on_escape(is_on, ToggleStack);
    app.add_plugins((stacked::plugin, orbiting::plugin, picking::plugin, card::plugin));
    if app.get_sub_app(RenderApp).is_some() {
        app.add_plugins(render::plugin);
    }
}
