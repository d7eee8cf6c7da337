//! The scene as it would be saved now.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::game::core::{Playback, View, Workspace};
use crate::life::Scene;

/// The board with the view and speed that it is watched at.
#[derive(SystemParam)]
pub struct Current<'w> {
    pub workspace: ResMut<'w, Workspace>,
    pub view: Res<'w, View>,
    pub playback: Res<'w, Playback>,
}

impl Current<'_> {
    pub fn scene(&mut self) -> Scene {
        Scene {
            camera: Some(self.view.camera()),
            speed: Some(self.playback.speed),
            ..self.workspace.scene()
        }
    }

    /// The player's own board, even during a challenge.
    pub fn sandbox(&mut self) -> Scene {
        match self.workspace.waiting_sandbox() {
            Some(sandbox) => Scene { camera: None, ..sandbox },
            None => self.scene(),
        }
    }
}

/// The name to offer an exported file under. The platform makes it safe.
pub fn file_name(scene: &Scene, extension: &str) -> String {
    format!("{}.{extension}", if scene.name.is_empty() { "vivarium" } else { &scene.name })
}
