//! Keeps the puzzle under the banner with cells big enough to tap, and steps back for a wide run.

use bevy::prelude::*;
use vivarium_engine::Rect;
use vivarium_library::challenge::{Challenge, Goal};

use super::attempt::Attempt;
use crate::game::core::{
    Awake, GameSystems, Look, Replaced, Settings, View, Workspace, in_challenge,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Framing>()
        .add_observer(yield_to_player)
        .add_observer(cut_to_puzzle)
        .add_systems(
            Update,
            frame.run_if(in_challenge).after(GameSystems::Work).before(GameSystems::Camera),
        );
}

const CLOSEST: f64 = 56.0;

#[derive(Resource, Default)]
struct Framing {
    /// The player has moved the camera, and it stays where they put it.
    by_hand: bool,
    /// The next move is from another board, so it is a cut and no glide.
    cut: bool,
}

fn cut_to_puzzle(_: On<Replaced>, mut framing: ResMut<Framing>) {
    (framing.by_hand, framing.cut) = (false, true);
}

fn yield_to_player(look: On<Look>, mut framing: ResMut<Framing>) {
    match *look {
        Look::Fit => framing.by_hand = false,
        Look::At(_) | Look::Reveal(_) | Look::Stop => {}
        _ => framing.by_hand = true,
    }
}

/// How far beyond the puzzle a run may be worth watching.
fn margin(goal: &Goal) -> u64 {
    match goal {
        Goal::Last { .. } => 45,
        Goal::Vanish { after: 1.., .. } => 12,
        Goal::Travel { .. } | Goal::Repeat { period: 15, .. } => 5,
        _ => 0,
    }
}

/// The puzzle, with those of its annotations that are close by.
fn subject(challenge: &Challenge) -> Rect {
    const CLOSE: u64 = 10;
    let bounds = challenge.bounds();
    if challenge.table().is_some() {
        // The pins' tags stand outside it.
        return bounds.grown(bounds.width() / 12);
    }
    let near = bounds.grown(CLOSE);
    let shown = challenge.annotations.iter().filter(|annotation| annotation.is_on_at(0));
    let places = shown.filter_map(|annotation| annotation.bounds_at(0));
    places.filter(|&place| near.union(place) == near).fold(bounds, Rect::union)
}

fn frame(
    mut framing: ResMut<Framing>,
    mut view: ResMut<View>,
    mut commands: Commands,
    mut awake: ResMut<Awake>,
    (attempt, workspace, settings, time): (
        Res<Attempt>,
        Res<Workspace>,
        Res<Settings>,
        Res<Time<Real>>,
    ),
) {
    if framing.by_hand {
        return;
    }
    let challenge = &attempt.challenge;
    let margin = if workspace.generation() > 0 { margin(&challenge.goal) } else { 0 };
    let area = subject(challenge).grown(margin);
    let goal = view.fitted(area, CLOSEST);

    let at_once = std::mem::take(&mut framing.cut) || settings.reduced_motion;
    let seconds = if awake.was_idle() { 1.0 / 60.0 } else { time.delta_secs_f64() };
    let share = if at_once { 1.0 } else { 1.0 - (-12.0 * seconds).exp() };
    commands.trigger(Look::Stop);
    if !view.approach(&goal, share) {
        awake.for_a_frame();
    }
}
