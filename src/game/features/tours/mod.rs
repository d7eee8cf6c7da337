//! Tours: going from stop to stop, and recording new ones.

mod card;
mod editing;
mod visiting;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use editing::EditTour;
use vivarium_viewer::{Touring, Visit};

use crate::game::core::{AddCommands, Command, Group, Place, Workspace, icon};

pub(super) fn plugin(app: &mut App) {
    let stops = |world: &World| world.resource::<Workspace>().details().markup.tour.len();
    let stop = |world: &World| world.resource::<Touring>().stop;
    let commands = vec![
        Command::new("start-tour", icon::SIGNPOST, Visit::Stop(0))
            .at(Place::PlacesMenu, 40)
            .enabled_when(move |world| stops(world) > 0),
        Command::new("tour-next", icon::CARET_RIGHT, Visit::Next)
            .key(Key::PageDown)
            .enabled_when(move |world| stop(world).map_or(0, |it| it + 1) < stops(world)),
        Command::new("tour-back", icon::CARET_LEFT, Visit::Back)
            .key(Key::PageUp)
            .enabled_when(move |world| stop(world) > Some(0)),
        Command::new("add-stop", icon::MAP_PIN_PLUS, EditTour::Add)
            .shift(Key::T)
            .at(Place::EditMenu, 40)
            .enabled_when(|world| !world.resource::<Workspace>().in_challenge()),
    ];
    app.add_plugins((visiting::plugin, editing::plugin, card::plugin)).add_commands(
        Group::Learn,
        50,
        commands,
    );
}
