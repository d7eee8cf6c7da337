//! The controls of time: the transport, the timeline, and going to a generation.

mod go_to;
mod journey;
mod step_size;
mod timeline;
mod transport;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{
    AddCommands, ChangeBoard, Command, Group, Place, Summary, Transport, icon,
};
use crate::game::shell::{AddPart, Dialog, Slot};

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("play-pause", icon::PLAY, Transport::PlayPause)
            .key(Key::Space)
            .key(Key::Enter),
        Command::new("step", icon::SKIP_FORWARD, Transport::Step).key(Key::Period).repeating(),
        Command::new("step-back", icon::SKIP_BACK, Transport::StepBack)
            .key(Key::Comma)
            .repeating()
            .enabled_when(|world| {
                let summary = world.resource::<Summary>();
                summary.generation() > summary.span.0
            }),
        Command::new("reset", icon::CLOCK_COUNTER_CLOCKWISE, ChangeBoard::Reset).ctrl(Key::R),
        Command::new("restart", icon::CLOCK_COUNTER_CLOCKWISE, ChangeBoard::Restart),
        Command::new("faster", icon::PLUS, Transport::Faster)
            .key(Key::Plus)
            .key(Key::Equals)
            .repeating(),
        Command::new("slower", icon::MINUS, Transport::Slower).key(Key::Minus).repeating(),
        Command::new("go-to", icon::FLAG, Dialog::new("go-to", go_to::ask))
            .key(Key::J)
            .at(Place::PlacesMenu, 1),
        Command::new("step-size", icon::FOOTPRINTS, Dialog::new("step-size", step_size::ask))
            .key(Key::K)
            .at(Place::PlacesMenu, 2),
    ];
    app.add_commands(Group::Time, 0, commands)
        .add_part(Slot::BottomBar, timeline::show)
        .add_part(Slot::BottomBar, transport::show)
        .add_plugins(journey::plugin);
}
