//! What makes a sound, and when one may be played.

use bevy::prelude::*;
use bevy_egui::egui::Event;
use vivarium_runtime::Revision;

use super::synth::{self, Note};
use crate::game::core::{
    Celebrate, Confirm, Discovered, GameSystems, Gui, Settings, Stroke, ToolKind, ToolStroke,
    Workspace,
};
use crate::game::platform::Sound;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cues>()
        .add_observer(|_: On<Celebrate>, mut cues: ResMut<Cues>| cues.tune(&[5, 7, 8, 10], 0.5))
        .add_observer(|_: On<Discovered>, mut cues: ResMut<Cues>| cues.tune(&[10, 13], 0.35))
        .add_observer(note_placing)
        .add_observer(|_: On<Confirm>, mut cues: ResMut<Cues>| cues.placing = Some(PLACING))
        .add_systems(Update, note_gesture.before(GameSystems::Input))
        .add_systems(Update, play.in_set(GameSystems::Draw));
}

/// The lowest note for placing.
const PLACING: u8 = 5;

/// The notes of this frame.
#[derive(Resource, Default)]
pub(super) struct Cues {
    pub notes: Vec<Note>,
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
