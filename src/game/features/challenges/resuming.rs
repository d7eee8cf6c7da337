//! A puzzle from a link, a file or a saved scene is stored while it is played, so that the next
//! launch goes on with it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Origin};
use super::opening::check_and_play;
use crate::game::core::{GameSystems, IoQueue, Launch, Store};
use crate::library::Document;
use crate::life::format::{self, Format};
use crate::life::job::Pace;
use crate::life::puzzle::cell_list;
use crate::life::{Pattern, Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, load).add_systems(
        Update,
        store.run_if(resource_exists::<Stored>).after(GameSystems::Act).before(GameSystems::Work),
    );
}

/// The default one says that no such puzzle is being played.
#[derive(Default, Serialize, Deserialize)]
struct Playing {
    /// The puzzle, as a scene's text.
    scene: String,
    #[serde(with = "cell_list")]
    added: Pattern,
}

impl Document for Playing {
    const FILE: &'static str = "playing.ron";
}

/// The puzzle and the player's cells that the store has. There is no such resource until it is read.
#[derive(Resource)]
struct Stored(Option<(Box<Scene>, Pattern)>);

fn load(store: Res<Store>, launch: Res<Launch>, mut queue: ResMut<IoQueue>) {
    let (library, resumes) = (store.0.clone(), launch.0.is_none());
    let read = async move || {
        let Playing { scene, added } = library.read_document().await.ok()??;
        Some((Box::new(format::read(scene.as_bytes()).ok()?.scene), added))
    };
    queue.push(None, async move |_: &Pace| (Stored(read().await), resumes), resume);
}

/// A launch that opens something else does not resume.
fn resume(
    In((stored, resumes)): In<(Stored, bool)>,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
) {
    if let Some((scene, added)) = stored.0.clone().filter(|_| resumes) {
        check_and_play(scene, added, &mut queue);
    }
    commands.insert_resource(stored);
}

/// It waits for the queue, which may be checking the stored puzzle. A store that fails is reported
/// by the autosave.
fn store(
    attempt: Option<Res<Attempt>>,
    store: Res<Store>,
    mut stored: ResMut<Stored>,
    mut queue: ResMut<IoQueue>,
) {
    let now = attempt.as_ref().and_then(|attempt| match &attempt.origin {
        Origin::Scene(scene) => Some((scene, &attempt.added)),
        _ => None,
    });
    if !queue.is_idle() || now == stored.0.as_ref().map(|(scene, added)| (scene, added)) {
        return;
    }
    stored.0 = now.map(|(scene, added)| (scene.clone(), added.clone()));
    let playing = now.and_then(|(scene, added)| {
        let scene = String::from_utf8(format::write(scene, Format::Ron).ok()?.bytes).ok()?;
        Some(Playing { scene, added: added.map_states(|_| 1) })
    });
    let (library, playing) = (store.0.clone(), playing.unwrap_or_default());
    let work = async move |_: &Pace| _ = library.write_document(&playing).await;
    queue.push(None, work, |In(()): In<()>| {});
}
