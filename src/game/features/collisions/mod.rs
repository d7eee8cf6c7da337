//! The collision explorer: every way in which a spaceship can hit a target, or make an object.

mod explorer;
mod list;
mod panel;
mod placing;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use explorer::Explorer;
use explorer::{EXPLORER_TAB, Explore};

use crate::game::core::{AddCommands, Command, Group, Place, Workspace, icon};
use crate::game::shell::AddTab;

pub(super) fn plugin(app: &mut App) {
    let command = |id, icon, request: Explore| {
        Command::new(id, icon, request)
            .enabled_when(|world| !world.resource::<Workspace>().in_challenge())
    };
    let commands = vec![
        command("explore", icon::METEOR, Explore::Selection)
            .shift(Key::X)
            .at(Place::SelectionMenu, 0)
            .at(Place::StudyMenu, 20),
        command("find-recipes", icon::FLASK, Explore::Recipes).at(Place::StudyMenu, 30),
    ];
    app.add_commands(Group::Learn, 5, commands)
        .add_page(EXPLORER_TAB, panel::show)
        .add_plugins((explorer::plugin, placing::plugin));
}
