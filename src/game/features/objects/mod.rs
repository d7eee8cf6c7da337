//! Explaining the board: names of objects, the census, and the reason for each cell.

mod census;
mod description;
mod finding;
mod identify;
mod label;
mod naming;
mod picked;
mod rule_range;
mod settling;
mod sighting;
mod tab;
mod why;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};
pub use census::{Highlight, TakeCensus};
pub use finding::Counted;
pub use identify::Identify;
pub use naming::title;
pub use sighting::INSPECT;
pub use tab::OBJECTS_TAB;
pub use why::{ToggleWhy, Why};

use crate::game::core::{AddCommands, Command, Group, Place, icon};
use crate::game::shell::AddTab;
use crate::game::widgets::draw;

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("why", icon::LIGHTBULB, ToggleWhy)
            .key(Key::W)
            .at(Place::BelowTools, 0)
            .at(Place::LessonTools, 10)
            .on_when(|world| world.resource::<Why>().on),
        Command::new("identify", icon::FINGERPRINT, Identify).shift(Key::I),
        Command::new("take-census", icon::LIST_NUMBERS, TakeCensus).shift(Key::C),
    ];
    app.add_commands(Group::Learn, 0, commands).add_commands(
        Group::Tools,
        20,
        vec![INSPECT.command(icon::EYE, Key::I, 50)],
    );
    app.add_plugins((label::plugin, picked::plugin, identify::plugin, census::plugin));
    app.add_plugins((rule_range::plugin, settling::plugin, why::plugin))
        .add_page(OBJECTS_TAB, show);
    app.add_commands(Group::Interface, 5, vec![OBJECTS_TAB.command(5).at(Place::StudyMenu, 10)]);
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, why::switch);
    draw(world, ui, identify::show);
    draw(world, ui, census::show);
}
