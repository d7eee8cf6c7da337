//! Several boards in tabs, and two of them compared.

mod bar;
mod comparing;

pub use bar::title as tab_title;
use bevy::prelude::*;
use bevy_egui::egui::Key;
use vivarium_runtime::{Comparison, TabCommand};

use crate::game::core::{AddCommands, ChangeTabs, Command, Group, Place, Workspace, icon};
use crate::game::shell::{AddPart, Slot};

pub(super) fn plugin(app: &mut App) {
    let add = |id, icon, change: ChangeTabs, rank| {
        Command::new(id, icon, change)
            .at(Place::BoardsMenu, rank)
            .enabled_when(|world| !world.resource::<Workspace>().in_challenge())
    };
    let among = |id, icon, change, rank| add(id, icon, change, rank).enabled_when(has_tabs);
    let compare = |id, icon, how, rank| {
        among(id, icon, ChangeTabs(TabCommand::Compare(how, None)), rank).on_when(move |world| {
            world.resource::<Workspace>().comparison().is_some_and(|(_, own)| own == how)
        })
    };
    let commands = vec![
        add("new-board", icon::FILE_PLUS, ChangeTabs(TabCommand::New), 0).key(Key::O),
        add("duplicate-board", icon::COPY_SIMPLE, ChangeTabs(TabCommand::Duplicate), 1)
            .shift(Key::D),
        among("next-board", icon::CARET_RIGHT, ChangeTabs(TabCommand::Next), 2)
            .shift(Key::PageDown),
        among("previous-board", icon::CARET_LEFT, ChangeTabs(TabCommand::Previous), 3)
            .shift(Key::PageUp),
        among("close-board", icon::X, ChangeTabs(TabCommand::Close(None)), 4).shift(Key::W),
        compare("side-by-side", icon::COLUMNS, Comparison::SideBySide, 5),
        compare("show-differences", icon::EXCLUDE, Comparison::Differences, 6),
    ];
    app.add_commands(Group::Files, 10, commands)
        .add_part(Slot::TopBar, bar::show)
        .add_plugins(comparing::plugin);
}

fn has_tabs(world: &World) -> bool {
    let workspace = world.resource::<Workspace>();
    workspace.has_tabs() && !workspace.in_challenge()
}
