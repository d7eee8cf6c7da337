//! When a script starts the board, stops it and sends it back to the start.

use bevy::prelude::*;

use super::active::ScriptActive;
use super::waypoints::Progress;
use crate::game::core::{
    Follow, Following, Hold, Look, Playback, Replaced, SceneOpened, Settings, Transport, Workspace,
};
use crate::game::features::tours::starts_tour;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Timing>()
        .add_observer(start)
        .add_observer(|_: On<Replaced>, mut timing: ResMut<Timing>| *timing = default());
}

const OWNER: &str = "script";
/// Scripts are written for LifeViewer's speed.
const USUAL_SPEED: f64 = 60.0;

#[derive(Resource, Default)]
pub(super) struct Timing {
    /// Play begins once the journey to this generation is over.
    plays_from: Option<u128>,
}

/// With reduced motion, nothing starts by itself.
fn start(
    _: On<SceneOpened>,
    mut timing: ResMut<Timing>,
    (workspace, settings): (Res<Workspace>, Res<Settings>),
    mut commands: Commands,
) {
    let details = workspace.details();
    let script = &details.script;
    if let Some(camera) = details.camera.filter(|_| script.has_view && !starts_tour(details)) {
        commands.trigger(Look::Frame(camera));
    }
    // A box that grows or shrinks is left to the camera, which draws back as the pattern needs.
    if script.autofit || script.track.is_some_and(|[first, last]| first != last) {
        commands.queue(|world: &mut World| world.insert_resource(Following(Some(Follow::Pattern))));
    }
    if details.speed.is_none() && (script.autostart || !script.waypoints.is_empty()) {
        commands.trigger(Transport::SetSpeed(USUAL_SPEED));
    }
    let from = script.start_from.unwrap_or(0).max(workspace.generation());
    if from > workspace.generation() {
        commands.trigger(Transport::GoTo(from));
    }
    timing.plays_from = (script.autostart && !settings.reduced_motion).then_some(from);
}

/// Lets play go as far as the next generation at which the script has something to do.
pub(super) fn direct(
    mut timing: ResMut<Timing>,
    mut playback: ResMut<Playback>,
    (workspace, progress): (Res<Workspace>, Res<Progress>),
    active: ScriptActive,
    mut commands: Commands,
) {
    let (script, now) = (&workspace.details().script, workspace.generation());
    let held_at = playback.held_by(OWNER);
    playback.hold(OWNER, None);
    if timing.plays_from.take_if(|_| playback.journey.is_none()) == Some(now) {
        return commands.trigger(Transport::PlayTo(Hold { owner: OWNER, generation: now }, None));
    }
    if !playback.running || !active.get() {
        return;
    }
    let first = workspace.first_generation();
    let loop_at = script.loop_at.filter(|&at| at > first);
    let waypoint = progress.ahead(script).map(|waypoint| waypoint.generation);
    if waypoint != Some(now) && loop_at == Some(now) {
        timing.plays_from = Some(first);
        commands.trigger(Transport::GoTo(first));
    } else if waypoint != Some(now) && held_at == Some(now) && script.stop_at == Some(now) {
        return commands.trigger(Transport::Pause);
    }
    let ahead = [script.stop_at, loop_at].into_iter().flatten().filter(|&at| at > now);
    playback.hold(OWNER, ahead.chain(waypoint).min());
}
