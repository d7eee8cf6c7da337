//! The scene as it would be saved now.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_engine::Scene;
use vivarium_formats::Format;
use vivarium_library::StoredBoard;

use crate::game::core::{Notices, Playback, View, Workspace};

/// The board with the view and speed that it is watched at.
#[derive(SystemParam)]
pub struct Current<'w, 's> {
    pub workspace: Res<'w, Workspace>,
    pub view: Res<'w, View>,
    pub playback: Res<'w, Playback>,
    pub(super) puzzle: Res<'w, PuzzleOnShow>,
    commands: Commands<'w, 's>,
}

impl Current<'_, '_> {
    /// The board as it stands.
    pub fn as_shown(&self) -> Scene {
        let (camera, speed) = (Some(self.view.camera()), Some(self.playback.speed));
        let mut scene = Scene { camera, speed, ..self.workspace.scene() };
        if scene.is_scripted() {
            (scene.camera, scene.script.has_view) = (Some(self.view.frame()), true);
        }
        scene
    }

    /// The same, but a tour comes with the run that its stops are in.
    pub fn scene(&mut self) -> Scene {
        let scene = self.as_shown();
        if scene.markup.tour.is_empty() || self.workspace.in_challenge() {
            return scene;
        }
        self.workspace.sandbox_board().journal.for_tour(&scene).unwrap_or_else(|| {
            self.commands
                .run_system_cached(|mut notices: Notices| notices.say("tour-too-edited", &[]));
            scene
        })
    }

    /// What a link or a scene file holds: the puzzle on show, or else [`Current::scene`].
    pub fn whole(&mut self) -> Scene {
        self.puzzle.0.clone().unwrap_or_else(|| self.scene())
    }

    /// What a file of this format holds.
    pub fn for_format(&mut self, format: Format) -> Scene {
        if format == Format::Ron { self.whole() } else { self.scene() }
    }

    /// The player's own board, even during a challenge.
    pub fn sandbox(&self) -> StoredBoard {
        let mut board = self.workspace.sandbox_board();
        let is_shown = !self.workspace.in_challenge();
        board.scene.camera = is_shown.then(|| self.view.camera());
        board.scene.speed = if is_shown { Some(self.playback.speed) } else { board.scene.speed };
        board
    }
}

/// The puzzle that is being played, or that the editor has ready. Saving and sharing take it in
/// place of the board, which has only its cells, and perhaps an answer.
#[derive(Resource, Default)]
pub(super) struct PuzzleOnShow(pub Option<Scene>);

/// The name to offer an exported file under. The platform makes it safe.
pub fn file_name(scene: &Scene, extension: &str) -> String {
    format!("{}.{extension}", if scene.name.is_empty() { "vivarium" } else { &scene.name })
}
