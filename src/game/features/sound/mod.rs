//! Sound: quiet notes for placing, winning and finding, and a mode in which births play notes.

mod births;
mod cues;
mod synth;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{Action, AddCommands, Command, GameSystems, Group, Place, Settings, icon};

pub(super) fn plugin(app: &mut App) {
    let mute = Action::change(|settings: &mut Settings| settings.muted ^= true);
    let notes = Action::change(|settings: &mut Settings| {
        settings.births_play_notes ^= true;
        settings.muted &= !settings.births_play_notes;
    });
    let commands = vec![
        Command::new("mute", icon::SPEAKER_HIGH, mute)
            .shift(Key::U)
            .at(Place::TopView, 0)
            .at(Place::TopNarrow, 10)
            .icon_when_on(icon::SPEAKER_SLASH)
            .on_when(|world| world.resource::<Settings>().muted),
        Command::new("births-play-notes", icon::MUSIC_NOTES, notes)
            .at(Place::PlacesMenu, 46)
            .on_when(|world| world.resource::<Settings>().births_play_notes),
    ];
    app.add_plugins(cues::plugin)
        .add_commands(Group::View, 30, commands)
        .add_systems(Update, births::listen.in_set(GameSystems::Overlay));
}
