//! Playing a scene as its script says: starting, stopping, looping, and moving the camera.

mod active;
mod timing;
mod tracking;
mod waypoints;

use active::Ignored;
use bevy::prelude::*;

use crate::game::core::{
    Action, AddCommands, Command, GameSystems, Group, Replaced, Workspace, icon,
};

pub(super) fn plugin(app: &mut App) {
    let toggle = Action::change(|ignored: &mut Ignored| ignored.0 ^= true);
    let command = Command::new("follow-script", icon::FILM_STRIP, toggle)
        .on_when(|world| !world.resource::<Ignored>().0)
        .enabled_when(|world| world.resource::<Workspace>().details().script.directs_play());
    app.init_resource::<Ignored>()
        .add_observer(|_: On<Replaced>, mut ignored: ResMut<Ignored>| ignored.0 = false)
        .add_commands(Group::Time, 10, vec![command])
        .add_plugins((timing::plugin, tracking::plugin, waypoints::plugin))
        .add_systems(
            Update,
            (waypoints::travel, timing::direct, tracking::track).chain().in_set(GameSystems::Work),
        );
}
