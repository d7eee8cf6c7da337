//! What the game is given when it starts.

use bevy::prelude::*;
use vivarium_library::Library;

use crate::game::platform::PlatformEvent;

/// Where the player's things are kept.
#[derive(Resource)]
pub struct Store(pub Library);

/// What the game was started with, to be opened once the autosave is safe.
#[derive(Resource, Default)]
pub struct Launch(pub Option<PlatformEvent>);
