//! The systems that move the camera.

use bevy::prelude::*;
use vivarium_viewer::Motion;

use crate::game::core::{Awake, Following, Look, Settings, Tools, View, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Motion>().add_observer(steer);
}

fn steer(
    look: On<Look>,
    mut following: ResMut<Following>,
    mut view: ResMut<View>,
    mut motion: ResMut<Motion>,
    (workspace, tools): (Res<Workspace>, Res<Tools>),
) {
    use Look::{Grab, Pan, ZoomAt, ZoomIn, ZoomOut};
    if !(tools.hides_board()
        && matches!(*look, Grab { .. } | Pan(..) | ZoomAt(..) | ZoomIn | ZoomOut))
    {
        motion.steer(*look, &mut view, &mut following, workspace.timeline());
    }
}

pub(super) fn glide(
    mut view: ResMut<View>,
    mut motion: ResMut<Motion>,
    mut awake: ResMut<Awake>,
    (workspace, following): (Res<Workspace>, Res<Following>),
    (settings, time): (Res<Settings>, Res<Time<Real>>),
) {
    // After an idle spell the first frame is long, and must not use up the whole glide.
    let seconds = if awake.was_idle() { 1.0 / 60.0 } else { time.delta_secs_f64() };
    let timeline = workspace.timeline();
    if !view.is_laid_out
        || motion.glide(&mut view, &following, timeline, seconds, settings.reduced_motion)
    {
        awake.for_a_frame();
    }
}
