//! The collision explorer: every way in which a spaceship can hit a target or make an object,
//! and the catalysts that change a reaction.

mod catalyst_search;
mod catalysts;
mod explorer;
mod list;
mod panel;
mod placing;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use catalysts::FindCatalysts;
pub use explorer::Explorer;
use explorer::{EXPLORER_TAB, Explore};

use crate::game::core::{Action, AddCommands, Command, Group, Place, Workspace, icon};
use crate::game::shell::AddTab;

pub(super) fn plugin(app: &mut App) {
    let command = |id, icon, request: Action| {
        Command::new(id, icon, request)
            .enabled_when(|world| !world.resource::<Workspace>().in_challenge())
    };
    let commands = vec![
        command("explore", icon::METEOR, Explore::Selection.into())
            .shift(Key::X)
            .at(Place::SelectionMenu, 0)
            .at(Place::StudyMenu, 20),
        command("find-recipes", icon::FLASK, Explore::Recipes.into()).at(Place::StudyMenu, 30),
        command("find-catalysts", icon::SHIELD, FindCatalysts::Selection.into()),
    ];
    app.add_commands(Group::Learn, 5, commands).add_page(EXPLORER_TAB, panel::show).add_plugins((
        catalyst_search::plugin,
        explorer::plugin,
        placing::plugin,
    ));
}
