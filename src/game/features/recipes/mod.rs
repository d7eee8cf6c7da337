//! "How do I make this?": recipes that make an object of Life from gliders.

mod asking;
mod list;
mod page;

pub use asking::recipe_button;
use asking::{AskAboutSelection, RECIPES_PAGE};
use bevy::prelude::*;

use crate::game::core::{AddCommands, Command, Group, Place, Workspace, icon};
use crate::game::shell::AddTab;

pub(super) fn plugin(app: &mut App) {
    let command = Command::new("how-to-make", icon::NOTEBOOK, AskAboutSelection)
        .enabled_when(|world| !world.resource::<Workspace>().in_challenge())
        .at(Place::SelectionMenu, 1)
        .at(Place::StudyMenu, 25);
    app.add_commands(Group::Learn, 6, vec![command])
        .add_page(RECIPES_PAGE, page::show)
        .add_plugins((asking::plugin, page::plugin));
}
