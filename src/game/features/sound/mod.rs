//! Sound: quiet notes for placing, winning and finding, and a mode in which births play notes.

mod births;
mod synth;

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
use synth::Note;
use vivarium_runtime::Revision;

use crate::game::core::{
    Action, AddCommands, Celebrate, Command, Confirm, Discovered, GameSystems, Group, Gui, Place,
    Settings, Stroke, ToolKind, ToolStroke, Workspace, icon,
};
use crate::game::platform::Sound;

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
    app.init_resource::<Cues>()
        .add_commands(Group::View, 30, commands)
        .add_observer(|_: On<Celebrate>, mut cues: ResMut<Cues>| cues.tune(&[5, 7, 8, 10], 0.5))
        .add_observer(|_: On<Discovered>, mut cues: ResMut<Cues>| cues.tune(&[10, 13], 0.35))
        .add_observer(note_placing)
        .add_observer(|_: On<Confirm>, mut cues: ResMut<Cues>| cues.placing = Some(PLACING))
        .add_systems(Update, note_gesture.before(GameSystems::Input))
        .add_systems(Update, (births::listen, play).chain().in_set(GameSystems::Draw));
}

/// The lowest note for placing.
const PLACING: u8 = 5;

/// The notes of this frame.
#[derive(Resource, Default)]
struct Cues {
    notes: Vec<Note>,
    has_had_gesture: bool,
    /// The note of a tool that was pressed or let go, which sounds if that changed the board.
    placing: Option<u8>,
}

impl Cues {
    /// It takes the place of the frame's other notes.
    fn tune(&mut self, degrees: &[u8], length: f32) {
        let note =
            |(beat, &degree)| Note { degree, start: 0.09 * beat as f32, length, volume: 0.09 };
        if degrees.len() > self.notes.len() {
            self.notes = degrees.iter().enumerate().map(note).collect();
        }
    }
}

fn note_gesture(gui: Res<Gui>, mut cues: ResMut<Cues>) {
    let is_gesture =
        |event: &Event| matches!(event, Event::Key { .. } | Event::PointerButton { .. });
    cues.has_had_gesture |= gui.events.iter().any(is_gesture);
}

/// A pencil acts as it is pressed, and a stamp or a line as it is let go.
fn note_placing(stroke: On<ToolStroke>, mut cues: ResMut<Cues>, mut held: Local<Option<u8>>) {
    match *stroke {
        ToolStroke(tool, _) if !matches!(tool.kind, ToolKind::Draws | ToolKind::Places) => {}
        ToolStroke(_, Stroke::Press(cell)) => {
            *held = Some(PLACING + (cell.x ^ cell.y).rem_euclid(5) as u8);
            cues.placing = *held;
        }
        ToolStroke(_, Stroke::Release) => cues.placing = held.take().or(cues.placing),
        _ => {}
    }
}

fn play(
    mut cues: ResMut<Cues>,
    mut sounds: MessageWriter<Sound>,
    mut last: Local<Revision>,
    (settings, workspace): (Res<Settings>, Res<Workspace>),
) {
    let is_edited = !std::mem::replace(&mut *last, workspace.revision()).is_same_run(*last);
    let click = cues.placing.take().filter(|_| is_edited);
    let click = click.map(|degree| Note { degree, start: 0.0, length: 0.08, volume: 0.06 });
    cues.notes.extend(click);
    let notes = std::mem::take(&mut cues.notes);
    if cues.has_had_gesture && !settings.muted && !notes.is_empty() {
        sounds.write(Sound(synth::render(notes)));
    }
}
