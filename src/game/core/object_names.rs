//! What objects are called.

use bevy::prelude::*;
use vivarium_library::Names;

/// With those of the player's saved scenes, once these have been read.
#[derive(Resource, Default, Deref)]
pub struct ObjectNames(pub Names);
