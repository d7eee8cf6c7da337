//! Showing the board: the cells in view become instanced sprites, coloured as the player chooses.

mod picture;
mod render;
mod sprites;

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::egui::Key;
pub use sprites::Sprites;

use crate::game::core::{
    Action, AddCommands, ColourMode, Command, Group, Notices, Place, Settings, Workspace, icon,
};

pub(super) fn plugin(app: &mut App) {
    let toggle_grid = Action::change(|settings: &mut Settings| settings.grid ^= true);
    let toggle_effects = Action::change(|settings: &mut Settings| settings.effects ^= true);
    let commands = vec![
        Command::new("plain-look", icon::SQUARES_FOUR, toggle_effects)
            .shift(Key::G)
            .at(Place::TopRight, 30)
            .at(Place::PlacesMenu, 45)
            .on_when(|world| !world.resource::<Settings>().effects),
        Command::new("next-colours", icon::PALETTE, NextColours).key(Key::C),
        Command::new("grid", icon::GRID_FOUR, toggle_grid),
    ];
    app.add_plugins(picture::plugin).add_observer(next_colour_mode).add_commands(
        Group::View,
        10,
        commands,
    );
    if app.get_sub_app(RenderApp).is_some() {
        app.add_plugins(render::plugin);
    }
}

#[derive(Event, Clone)]
struct NextColours;

fn next_colour_mode(
    _: On<NextColours>,
    mut settings: ResMut<Settings>,
    mut notices: Notices,
    workspace: Res<Workspace>,
) {
    if workspace.rule().states() > 2 {
        return notices.say("colours-are-states", &[]);
    }
    *settings = settings.with_colours(match settings.colours() {
        ColourMode::Plain => ColourMode::Age,
        ColourMode::Age => ColourMode::Changes,
        ColourMode::Changes => ColourMode::Trails,
        ColourMode::Trails => ColourMode::Plain,
    });
}
