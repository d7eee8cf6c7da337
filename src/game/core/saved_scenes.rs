//! The player's named scenes, and the requests about them that any feature may make.

use bevy::prelude::*;
use vivarium_engine::Scene;
use vivarium_library::LibraryError;

/// What the store held when it was last looked at.
#[derive(Resource, Default)]
pub struct SavedScenes {
    pub scenes: Vec<Scene>,
    /// What is wrong with each file that is not among them.
    pub problems: Vec<LibraryError>,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ManageScenes {
    Save {
        name: String,
        selection: bool,
        overwrite: bool,
    },
    Open {
        name: String,
        stamp: bool,
    },
    Rename {
        from: String,
        to: String,
        overwrite: bool,
    },
    Delete(String),
    /// Opens a saved puzzle in the editor, which is the one to answer this.
    Edit(String),
    /// Says which puzzle, if any, is to be saved and shared in place of the board.
    StandIn(Option<Box<Scene>>),
    /// Reads the list of saved scenes again.
    Refresh,
}
