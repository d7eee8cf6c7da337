//! Showing the board: the cells in view become instanced sprites, coloured as the player chooses.

mod ages;
mod picture;
mod render;
mod sprites;

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::egui::Key;
use egui_phosphor::regular as icon;

use crate::game::core::{AddCommands, ColourMode, Command, Group, Settings};

pub use sprites::Sprites;

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("next-colours", icon::PALETTE, NextColourMode).key(Key::C),
        Command::new("grid", icon::GRID_FOUR, ToggleGrid),
    ];
    app.add_plugins(picture::plugin)
        .add_commands(Group::View, 10, commands)
        .add_observer(next_colour_mode)
        .add_observer(|_: On<ToggleGrid>, mut settings: ResMut<Settings>| settings.grid ^= true);
    if app.get_sub_app(RenderApp).is_some() {
        app.add_plugins(render::plugin);
    }
}

#[derive(Event, Clone)]
struct NextColourMode;

#[derive(Event, Clone)]
struct ToggleGrid;

fn next_colour_mode(_: On<NextColourMode>, mut settings: ResMut<Settings>) {
    settings.colour_mode = match settings.colour_mode {
        ColourMode::Plain => ColourMode::Age,
        ColourMode::Age => ColourMode::Changes,
        ColourMode::Changes => ColourMode::Trails,
        ColourMode::Trails => ColourMode::Plain,
    }
}
