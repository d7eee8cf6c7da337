//! The last puzzle from a link, a file or a saved scene is stored with the player's cells, so that a
//! reload or opening it again goes on from there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use vivarium_engine::puzzle::cell_list;
use vivarium_engine::{JobContext, Pattern};
use vivarium_formats::Format;
use vivarium_library::Document;
use vivarium_library::challenge::Challenge;

use super::attempt::{Attempt, Origin};
use crate::game::core::{ChangeBoard, GameSystems, IoQueue, Launch, Store};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastPuzzle>()
        .add_systems(PostStartup, load)
        .add_systems(Update, store.after(GameSystems::Act).before(GameSystems::Work));
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct LastPuzzle {
    id: String,
    /// The puzzle as a scene's text, until the player leaves it.
    scene: Option<String>,
    #[serde(with = "cell_list")]
    added: Pattern,
}

impl Document for LastPuzzle {
    const FILE: &'static str = "playing.ron";
}

impl LastPuzzle {
    /// The cells that the player had added to `challenge`, if this is it.
    pub fn cells_for(&self, challenge: &Challenge) -> Pattern {
        let is_it = self.id == challenge.id && challenge.allows(&self.added).is_ok();
        if is_it { self.added.clone() } else { Pattern::new() }
    }
}

fn load(store: Res<Store>, launch: Res<Launch>, mut queue: ResMut<IoQueue>) {
    let (library, resumes) = (store.0.clone(), launch.0.is_none());
    let read = async move |_: &JobContext| {
        (library.read_document().await.ok().flatten().unwrap_or_default(), resumes)
    };
    queue.push(None, read, resume);
}

/// A launch that opens something else does not resume.
fn resume(In((last, resumes)): In<(LastPuzzle, bool)>, mut commands: Commands) {
    let text = last.scene.as_ref().filter(|_| resumes);
    let opened = text.and_then(|text| vivarium_formats::read(text.as_bytes()).ok());
    commands.insert_resource(last);
    if let Some(opened) = opened {
        commands.trigger(ChangeBoard::Open(Box::new(opened.scene)));
    }
}

/// It waits for the queue, which may be reading or checking the stored puzzle. A store that fails is
/// reported by the autosave.
fn store(
    attempt: Option<Res<Attempt>>,
    store: Res<Store>,
    mut last: ResMut<LastPuzzle>,
    mut queue: ResMut<IoQueue>,
) {
    if !queue.is_idle() {
        return;
    }
    match attempt.as_deref() {
        Some(Attempt { challenge, origin: Origin::Scene(scene), added, .. }) => {
            // A machine is kept with the work on every level.
            let added = added.map_states(|_| challenge.table().is_none().into());
            if last.scene.is_some() && last.id == challenge.id && last.added == added {
                return;
            }
            let bytes =
                vivarium_formats::write(scene, Format::Ron).map(|it| it.bytes).unwrap_or_default();
            let scene = String::from_utf8(bytes).ok();
            *last = LastPuzzle { id: challenge.id.clone(), scene, added };
        }
        _ if last.scene.is_some() => last.scene = None,
        _ => return,
    }
    let (library, last) = (store.0.clone(), last.clone());
    let work = async move |_: &JobContext| _ = library.write_document(&last).await;
    queue.push(None, work, |In(()): In<()>| {});
}
