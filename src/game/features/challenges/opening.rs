//! A scene that sets a puzzle is played at once, if its own solution shows that it can be won.

use bevy::prelude::*;
use vivarium_engine::{JobContext, Scene};
use vivarium_library::StoredBoard;
use vivarium_library::challenge::{Challenge, Flaw};

use super::attempt::{Begin, Origin};
use super::resuming::LastPuzzle;
use crate::game::core::{ChangeBoard, IoQueue, Notices, SetAside};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open);
}

fn open(change: On<ChangeBoard>, mut queue: ResMut<IoQueue>, mut commands: Commands) {
    let (ChangeBoard::Open(scene) | ChangeBoard::Import(scene)) = &*change else { return };
    if scene.puzzle.is_none() {
        return;
    }
    // The player may have no other way back to one that came by a link.
    if matches!(*change, ChangeBoard::Import(_)) {
        commands.trigger(SetAside(StoredBoard { is_unedited: true, ..Scene::clone(scene).into() }));
    }
    let scene = scene.clone();
    let work = async move |cx: &JobContext| (Challenge::verified(&scene, cx).await, scene);
    queue.push(Some("challenge-checking"), work, play);
}

fn play(
    In((challenge, mut scene)): In<(Result<Challenge, Flaw>, Box<Scene>)>,
    last: Res<LastPuzzle>,
    mut notices: Notices,
    mut commands: Commands,
) {
    notices.withdraw("challenge-flawed");
    match challenge {
        Ok(challenge) => {
            let added = last.cells_for(&challenge);
            commands.trigger(Begin { challenge, origin: Origin::Scene(scene), added });
        }
        Err(flaw) => {
            scene.puzzle = None;
            notices.fail("challenge-flawed", &flaw);
            notices.offer("challenge-open-cells", ChangeBoard::Import(scene));
        }
    }
}
