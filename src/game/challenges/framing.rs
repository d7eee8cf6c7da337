//! Keeps the puzzle under the banner with cells big enough to tap, and steps back for a wide run.

use bevy::prelude::*;

use super::{Attempt, Move};
use crate::game::actions::Action;
use crate::game::camera::{Motion, View};
use crate::game::settings::Settings;
use crate::game::{Awake, GameSystems, Life};
use crate::library::challenge::Goal;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Framing>().add_observer(yield_to_player).add_systems(
        Update,
        frame
            .run_if(resource_exists::<Attempt>)
            .after(GameSystems::Work)
            .before(GameSystems::Camera),
    );
}

const CLOSEST: f64 = 56.0;

#[derive(Resource, Default)]
pub(super) struct Framing {
    pub banner_height: f32,
    /// The player has moved the camera, and it stays where they put it.
    by_hand: bool,
    /// The next move is from another board, so it is a cut and no glide.
    cut: bool,
}

fn yield_to_player(action: On<Action>, mut framing: ResMut<Framing>) {
    use Action::*;
    match *action {
        Challenge(Move::Enter(_)) => (framing.by_hand, framing.cut) = (false, true),
        Fit => framing.by_hand = false,
        ZoomIn
        | ZoomOut
        | ZoomAt(..)
        | Pan(..)
        | Grab { .. }
        | FitArea(_)
        | ToggleFollow
        | Follow(_) => {
            framing.by_hand = true;
        }
        _ => {}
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

fn frame(
    mut framing: ResMut<Framing>,
    mut view: ResMut<View>,
    mut motion: ResMut<Motion>,
    mut awake: ResMut<Awake>,
    (attempt, life, settings, time): (Res<Attempt>, Res<Life>, Res<Settings>, Res<Time<Real>>),
) {
    if framing.by_hand || !life.is_guarded() {
        return;
    }
    let challenge = attempt.challenge;
    let area =
        challenge.bounds().grown(if life.generation() > 0 { margin(&challenge.goal) } else { 0 });
    let mut room = view.clone();
    let top = (view.free.top() + framing.banner_height).min(view.free.bottom() - 80.0);
    room.free = view.free.with_min_y(top);

    let at_once = std::mem::take(&mut framing.cut) || settings.reduced_motion;
    let seconds = if awake.was_idle() { 1.0 / 60.0 } else { time.delta_secs_f64() };
    let share = if at_once { 1.0 } else { 1.0 - (-12.0 * seconds).exp() };
    *motion = default();
    if !view.approach(&room.fitted(area, CLOSEST), share) {
        awake.for_a_frame();
    }
}
