//! The list of plugins, and the order of a frame.

use bevy::prelude::*;

use crate::game::core::{GameSystems, Interface, InterfaceSystems, board_is_shown};
use crate::game::{core, features, platform, shell};

/// All of the game that needs no window. It expects a [`core::Store`].
pub fn plugin(app: &mut App) {
    {
        use GameSystems::*;
        app.configure_sets(Update, (Input, Act, Step, Work, Camera, Overlay, Draw).chain());
    }
    {
        use InterfaceSystems::*;
        app.configure_sets(Interface, (Marks, Panels, Cards, Notices).chain());
        app.configure_sets(Interface, Marks.run_if(board_is_shown));
    }
    app.add_plugins((platform::plugin, core::plugin, shell::plugin, features::plugin));
}
