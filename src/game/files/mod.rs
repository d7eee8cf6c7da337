//! Scenes coming and going: the autosave, named scenes, files, links and the clipboard.

mod autosave;
mod incoming;
mod outgoing;
mod pictures;
mod saved;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Life;
use super::camera::View;
use super::platform::PlatformEvent;
use super::stepping::Playback;
use crate::library::Library;
use crate::life::Scene;
pub use outgoing::Outgoing;
pub use pictures::Shot;
pub use saved::SavedScenes;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Launch>();
    app.add_plugins((
        super::platform::plugin,
        autosave::plugin,
        saved::plugin,
        incoming::plugin,
        outgoing::plugin,
        pictures::plugin,
    ));
}

/// The name to offer an exported file under. The platform makes it safe.
fn file_name(scene: &Scene, extension: &str) -> String {
    format!("{}.{extension}", if scene.name.is_empty() { "vivarium" } else { &scene.name })
}

/// Where the player's things are kept.
#[derive(Resource)]
pub struct Store(pub Library);

/// What the game was started with, to be opened once the autosave is safe.
#[derive(Resource, Default)]
pub struct Launch(pub Option<PlatformEvent>);

/// The board with the view and speed that it is watched at.
#[derive(SystemParam)]
struct Current<'w> {
    life: ResMut<'w, Life>,
    view: Res<'w, View>,
    playback: Res<'w, Playback>,
}

impl Current<'_> {
    fn scene(&mut self) -> Scene {
        Scene {
            camera: Some(self.view.camera()),
            speed: Some(self.playback.speed),
            ..self.life.scene()
        }
    }

    /// The player's own board, even during a challenge.
    fn sandbox(&mut self) -> Scene {
        if self.life.is_guarded() {
            Scene { camera: None, ..self.life.sandbox().scene() }
        } else {
            self.scene()
        }
    }
}
