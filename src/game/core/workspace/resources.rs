//! The resources that hold the runtime and its summary.

use std::ops::Deref;

use bevy::prelude::*;
use vivarium_runtime::Runtime;

use crate::game::core::schedule::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workspace>().init_resource::<Summary>().add_systems(
        Update,
        publish.run_if(resource_changed::<Workspace>).in_set(GameSystems::Draw),
    );
}

/// The boards. Features can only read them.
#[derive(Resource, Default)]
pub struct Workspace(pub(in crate::game::core) Runtime);

impl Deref for Workspace {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.0
    }
}

/// The board on show, as the panels see it. It is published once a frame.
#[derive(Resource, Default, Deref)]
pub struct Summary(vivarium_runtime::Summary);

/// [`Runtime::in_challenge`], as a condition for a system.
pub fn in_challenge(workspace: Res<Workspace>) -> bool {
    workspace.in_challenge()
}

fn publish(workspace: Res<Workspace>, mut summary: ResMut<Summary>) {
    summary.0 = workspace.summary();
}
