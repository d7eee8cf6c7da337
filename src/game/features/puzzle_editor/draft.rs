//! The puzzle being made, which is stored after every change.

use std::time::Duration;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use vivarium_engine::annotations::Markup;
use vivarium_engine::puzzle::{Goal, Puzzle, Scoring, cell_list};
use vivarium_engine::{JobContext, Pattern, Rect, Scene};
use vivarium_formats::Format;
use vivarium_library::challenge::limits::MAX_GIVEN;
use vivarium_library::{Document, LibraryError};

use crate::game::core::{GameSystems, IoQueue, Notices, SavedScenes, Store};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .init_resource::<Stored>()
        .add_systems(PostStartup, load)
        .add_systems(Update, store.after(GameSystems::Act).before(GameSystems::Work))
        .add_systems(Last, store_and_finish.run_if(on_message::<AppExit>));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// Until the author goes past the first step, only the `board` means anything.
    pub is_begun: bool,
    pub name: String,
    /// Its solution and score are those of the `proof`.
    pub puzzle: Puzzle,
    /// The id of the puzzle that was solved. Any change to it but its words gives another id.
    pub proof: String,
    /// The goals that were chosen before this one, as they were left.
    pub other_goals: Vec<Goal>,
    /// The cells of the author's latest try, from which the next one starts.
    #[serde(with = "cell_list")]
    pub tried: Pattern,
    /// The given cells of a level that is built of parts. The board holds its solution.
    #[serde(with = "cell_list", skip_serializing_if = "Pattern::is_empty")]
    pub given: Pattern,
    /// The board that the editor last showed, as a scene's text.
    pub board: String,
}

impl Default for Draft {
    fn default() -> Self {
        let puzzle = Puzzle {
            task: String::new(),
            hint: String::new(),
            area: Rect::new((0, 0), (0, 0)),
            budget: 5,
            goal: Goal::Vanish { after: 0, within: 30 },
            scoring: Scoring::FewestCells,
            solution: Pattern::new(),
            score: 0,
        };
        let (name, proof, other_goals, tried, given, board) = default();
        Self { is_begun: false, name, puzzle, proof, other_goals, tried, given, board }
    }
}

impl Document for Draft {
    const FILE: &'static str = "draft.ron";
}

impl Draft {
    /// Whether the author has drawn in the editor, or gone past its first step.
    pub(super) fn has_work(&self) -> bool {
        self.is_begun || !self.board.is_empty()
    }

    /// Whether it holds work that no saved puzzle has. `proved` is the puzzle that it makes, with
    /// its name, cells and annotations. A puzzle cannot be saved without its proof.
    pub(super) fn is_unsaved(&self, proved: Option<&Scene>, saved: &SavedScenes) -> bool {
        let is_saved = |scene: &Scene| {
            scene.puzzle.as_deref() == Some(&self.puzzle) && saved.scenes.contains(scene)
        };
        self.has_work() && !proved.is_some_and(is_saved)
    }
}

/// What a draft keeps of the board `scene`. It is empty if that is too large for a puzzle.
pub(super) fn board_text(scene: Scene) -> String {
    if scene.pattern.population() > MAX_GIVEN {
        return String::new();
    }
    let markup = Markup { tour: Vec::new(), ..scene.markup };
    let Scene { rule, generation, pattern, .. } = scene;
    let written = vivarium_formats::write(
        &Scene { rule, generation, markup, ..Scene::new(pattern) },
        Format::Ron,
    );
    written.ok().and_then(|written| String::from_utf8(written.bytes).ok()).unwrap_or_default()
}

#[derive(Resource, Default)]
struct Stored {
    /// What was last read or written. Nothing is written before the first read.
    draft: Option<Draft>,
    /// When to try again, if the last write failed. The author has been told.
    retry_at: Option<Duration>,
}

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    queue.push(None, async move |_: &JobContext| library.read_document().await, take_in);
}

fn take_in(
    In(read): In<Result<Option<Draft>, LibraryError>>,
    mut draft: ResMut<Draft>,
    mut stored: ResMut<Stored>,
    mut notices: Notices,
) {
    let read = read.inspect_err(|cause| notices.fail("draft-failed", cause));
    let read = read.ok().flatten().unwrap_or_default();
    if !draft.has_work() {
        draft.clone_from(&read);
    }
    stored.draft = Some(read);
}

/// Changes that come while the queue is busy share one write.
fn store(
    draft: Res<Draft>,
    store: Res<Store>,
    mut stored: ResMut<Stored>,
    mut queue: ResMut<IoQueue>,
    time: Res<Time<Real>>,
) {
    let is_due = stored.retry_at.is_some_and(|at| at <= time.elapsed())
        || stored.draft.as_ref().is_some_and(|stored| *stored != *draft);
    if is_due && queue.is_idle() {
        let (library, draft) = (store.0.clone(), stored.draft.insert(draft.clone()).clone());
        queue.push(None, async move |_: &JobContext| library.write_document(&draft).await, report);
    }
}

fn store_and_finish(world: &mut World) {
    world.resource_mut::<IoQueue>().finish();
    world.resource_mut::<Stored>().retry_at.iter_mut().for_each(|at| *at = Duration::ZERO);
    world.run_system_cached(store).ok();
    world.resource_mut::<IoQueue>().finish();
}

fn report(
    In(written): In<Result<(), LibraryError>>,
    mut stored: ResMut<Stored>,
    mut notices: Notices,
    mut commands: Commands,
    time: Res<Time<Real>>,
) {
    const PAUSE: Duration = Duration::from_secs(2);
    let retry_at = written.is_err().then(|| time.elapsed() + PAUSE);
    let was_failing = std::mem::replace(&mut stored.retry_at, retry_at).is_some();
    if let Some(cause) = written.err().filter(|_| !was_failing) {
        notices.fail("draft-failed", &cause);
    }
    commands.run_system_cached(store);
}
