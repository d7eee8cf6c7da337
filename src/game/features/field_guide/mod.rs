//! The field guide: the species that the player has found, and hunting soups for more.

mod book;
mod card;
mod entering;
mod entry;
mod hunt;
mod milestones;
mod own_boards;
mod panel;
mod replay;
mod tiers;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use book::{Book, GUIDE_TAB};
pub use entering::EnterObject;
pub use entry::Replay;
pub use hunt::{Hunt, ToggleHunt};

use crate::game::core::{AddCommands, Command, Group, icon};
use crate::game::shell::AddTab;

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("hunt", icon::BINOCULARS, ToggleHunt)
            .shift(Key::H)
            .on_when(|world| world.resource::<Hunt>().is_running()),
    ];
    app.add_commands(Group::Learn, 3, commands).add_tab(3, GUIDE_TAB, panel::show).add_plugins((
        book::plugin,
        card::plugin,
        entering::plugin,
        hunt::plugin,
        milestones::plugin,
        own_boards::plugin,
        replay::plugin,
    ));
}
