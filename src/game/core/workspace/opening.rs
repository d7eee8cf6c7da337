//! Telling features that the player has opened a scene, once it is on show.

use bevy::prelude::*;

use super::events::Replaced;
use super::requests::ChangeBoard;
use crate::game::core::schedule::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Opening>()
        .add_observer(|change: On<ChangeBoard>, mut opening: ResMut<Opening>| {
            opening.is_asked |= matches!(*change, ChangeBoard::Open(_) | ChangeBoard::Import(_));
        })
        .add_observer(|_: On<Replaced>, mut opening: ResMut<Opening>| {
            opening.is_done = std::mem::take(&mut opening.is_asked);
        })
        .add_systems(Update, announce.after(GameSystems::Work).before(GameSystems::Camera));
}

/// A scene has been opened at its own view and speed, and may start to play or to explain itself.
/// A board that comes back from the autosave or from a challenge has not.
#[derive(Event)]
pub struct SceneOpened;

#[derive(Resource, Default)]
struct Opening {
    is_asked: bool,
    is_done: bool,
}

fn announce(mut opening: ResMut<Opening>, mut commands: Commands) {
    if std::mem::take(&mut *opening).is_done {
        commands.trigger(SceneOpened);
    }
}
