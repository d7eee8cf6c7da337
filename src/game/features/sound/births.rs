//! Births in view as notes: the higher on the screen, the higher the note.

use std::time::Duration;

use bevy::prelude::*;
use vivarium_engine::raster::Raster;

use super::cues::Cues;
use super::synth::Note;
use crate::game::core::{Settings, View, Workspace};

/// A faster board is heard this often.
const SHORTEST_BEAT: Duration = Duration::from_millis(95);
const DEGREES: usize = 15;
const MOST_AT_ONCE: usize = 3;

/// The view as it was at the last beat, and now.
#[derive(Default)]
pub(super) struct Listener {
    pictures: [Raster; 2],
    generation: u128,
    next_beat: Duration,
}

pub(super) fn listen(
    mut cues: ResMut<Cues>,
    mut listener: Local<Listener>,
    (settings, workspace): (Res<Settings>, Res<Workspace>),
    (view, time): (Res<View>, Res<Time<Real>>),
) {
    let Listener { pictures: [before, now], generation, next_beat } = &mut *listener;
    let is_due = workspace.generation() != *generation && time.elapsed() >= *next_beat;
    if !settings.births_play_notes || settings.muted || !is_due {
        return;
    }
    std::mem::swap(before, now);
    workspace.paint(now, view.uncovered(), view.scale());
    *next_beat = time.elapsed() + SHORTEST_BEAT;
    let has_moved_on = std::mem::replace(generation, workspace.generation()) < *generation;
    let place = |picture: &Raster| (picture.corner(), picture.size(), picture.scale());
    if !has_moved_on || place(before) != place(now) {
        return;
    }

    let mut births = [0; DEGREES];
    let band = now.texels().len().div_ceil(DEGREES).max(1);
    let bands = before.texels().chunks(band).zip(now.texels().chunks(band));
    for (count, (before, now)) in births.iter_mut().rev().zip(bands) {
        *count = before.iter().zip(now).filter(|&(&before, &now)| before == 0 && now > 0).count();
    }
    let mut degrees = Vec::from_iter((0..DEGREES).filter(|&degree| births[degree] > 0));
    degrees.sort_by_key(|&degree| std::cmp::Reverse(births[degree]));
    let note = |degree| Note { degree: degree as u8, start: 0.0, length: 0.3, volume: 0.05 };
    cues.notes.extend(degrees.into_iter().take(MOST_AT_ONCE).map(note));
}
