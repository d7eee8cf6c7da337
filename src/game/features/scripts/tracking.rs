//! A camera that moves by so many cells a generation, from wherever the player has put it.

use bevy::prelude::*;

use super::active::ScriptActive;
use crate::game::core::{Following, Look, Replaced, View, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tracked>()
        .add_observer(|_: On<Replaced>, mut tracked: ResMut<Tracked>| tracked.0 = None)
        .add_observer(|look: On<Look>, mut tracked: ResMut<Tracked>| {
            tracked.0.take_if(|_| matches!(*look, Look::At(_)));
        });
}

/// The generation that the view is for.
#[derive(Resource, Default)]
pub(super) struct Tracked(Option<u128>);

pub(super) fn track(
    mut tracked: ResMut<Tracked>,
    mut view: ResMut<View>,
    (workspace, following): (Res<Workspace>, Res<Following>),
    active: ScriptActive,
    mut commands: Commands,
) {
    let (now, (dx, dy)) = (workspace.generation(), workspace.details().script.drift());
    let passed = tracked.0.replace(now).and_then(|then| now.checked_signed_diff(then));
    if let Some(passed) = passed.map(|it| it as f64)
        && (dx * passed, dy * passed) != (0.0, 0.0)
        && active.get()
        && following.0.is_none()
    {
        view.pan(((dx * passed).clamp(-1e19, 1e19), (dy * passed).clamp(-1e19, 1e19)));
        commands.trigger(Look::Unframe);
    }
}
