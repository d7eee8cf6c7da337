//! Starting a tour, and keeping it going.

use bevy::prelude::*;
use vivarium_viewer::{Touring, Visit};

use crate::game::core::{
    AddEscape, BranchSwapped, GameSystems, Notices, Playback, Replaced, SceneOpened, Settings,
    Workspace,
};
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Touring>()
        .add_observer(visit)
        .add_observer(start)
        .add_observer(|_: On<Replaced>, mut touring: ResMut<Touring>, mut notices: Notices| {
            *touring = default();
            notices.withdraw("tour-offered");
        })
        // Undo may bring back another board, with another tour.
        .add_observer(|_: On<BranchSwapped>, touring: Res<Touring>, mut commands: Commands| {
            (!touring.is_editing).then(|| commands.trigger(Visit::End));
        })
        .on_escape(|world| world.resource::<Touring>().stop.is_some(), Visit::End)
        .add_systems(Update, arrive.in_set(GameSystems::Work));
}

fn start(
    _: On<SceneOpened>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    if Touring::starts(workspace.details()) {
        commands.trigger(Visit::Stop(0));
    } else if !workspace.details().markup.tour.is_empty() {
        notices.say("tour-offered", &[]);
        notices.offer("start-tour", Visit::Stop(0));
    }
}

fn visit(
    visit: On<Visit>,
    mut touring: ResMut<Touring>,
    (workspace, settings): (Res<Workspace>, Res<Settings>),
    mut commands: Commands,
) {
    if touring.visit(*visit, workspace.timeline(), settings.reduced_motion, &mut commands) {
        commands.trigger(HideSheet);
    }
}

fn arrive(
    mut touring: ResMut<Touring>,
    (workspace, playback): (Res<Workspace>, Res<Playback>),
    mut commands: Commands,
) {
    touring.arrive(workspace.timeline(), &playback, &mut commands);
}
