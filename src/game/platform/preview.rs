//! The page's small player, which shows a link until the game is ready.

use bevy::prelude::Resource;
use vivarium_viewer::Handover;

/// It is there for as long as the player covers the game.
#[derive(Resource)]
pub struct Preview {
    /// Stops the player, and gives how far it has got, if it could show the link.
    pub stop: fn() -> Option<Handover>,
    /// Takes it away.
    pub remove: fn(),
}
