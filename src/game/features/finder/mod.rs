//! Asking for a pattern: a spaceship, an oscillator, a parent, a still life, or the copies of one.

mod box_form;
mod box_search;
mod copies;
mod finds;
mod grid;
mod kind;
mod page;
mod pausing;
mod solving;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use box_form::BoxForm;
pub use box_search::{Search, Searching};
pub use copies::{CopiesForm, FindCopies, FoundCopies};
pub use kind::{Ask, Kind};
pub use solving::{Solve, SolveForm, Solving};

use crate::game::core::{Action, AddCommands, Command, Group, Place, Workspace, icon};
use crate::game::shell::{AddTab, ShowTab};

pub(super) fn plugin(app: &mut App) {
    let is_free = |world: &World| !world.resource::<Workspace>().in_challenge();
    let has_cells =
        move |world: &World| is_free(world) && !world.resource::<Workspace>().is_empty();
    let command = |id, icon, action: Action| Command::new(id, icon, action).enabled_when(is_free);
    let commands = vec![
        command(page::PAGE.id, page::PAGE.icon, ShowTab(page::PAGE).into())
            .at(Place::StudyMenu, 15)
            .at(Place::SelectionMenu, 2),
        command("find-spaceship", icon::ROCKET, Ask(Kind::Spaceship).into()),
        command("find-oscillator", icon::REPEAT, Ask(Kind::Oscillator).into()),
        Command::new("find-parent", icon::SKIP_BACK, Solve::Parent)
            .ctrl(Key::B)
            .enabled_when(has_cells),
        Command::new("find-still-life", icon::MAGIC_WAND, Solve::StillLife).enabled_when(has_cells),
        command("find-copies", icon::SWAP, Ask(Kind::Copies).into()).ctrl(Key::F),
    ];
    app.add_commands(Group::Learn, 7, commands).add_page(page::PAGE, page::show).add_plugins((
        box_search::plugin,
        copies::plugin,
        page::plugin,
        solving::plugin,
    ));
}
