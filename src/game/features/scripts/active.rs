//! Whether the script has a say in time and the camera.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::game::features::tours::Touring;

/// Whether the player has switched the script off, until the next board.
#[derive(Resource, Default)]
pub(super) struct Ignored(pub bool);

/// A script has no say during a tour.
#[derive(SystemParam)]
pub(super) struct ScriptActive<'w> {
    ignored: Res<'w, Ignored>,
    touring: Res<'w, Touring>,
}

impl ScriptActive<'_> {
    pub fn get(&self) -> bool {
        !self.ignored.0 && self.touring.stop.is_none()
    }
}
