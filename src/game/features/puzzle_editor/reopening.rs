//! Bringing a saved puzzle back into the editor.

use bevy::prelude::*;
use vivarium_analysis::circuit::{Medium, cells_of};
use vivarium_engine::Pattern;
use vivarium_engine::puzzle::Goal;
use vivarium_engine::timeline::Journal;
use vivarium_engine::{JobContext, Scene};
use vivarium_library::LibraryError;
use vivarium_library::challenge::{Challenge, Flaw};
use vivarium_runtime::Replacement;

use super::draft::{Draft, board_text};
use super::session::{Step, ask_to_discard};
use super::standing::Standing;
use crate::game::core::{Editor, IoQueue, ManageScenes, Notices, SavedScenes, Store};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(load).add_observer(reopen);
}

/// A saved puzzle, and its id if its solution wins.
#[derive(Event, Clone)]
struct Reopen(Box<Scene>, Option<String>);

fn load(request: On<ManageScenes>, store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let ManageScenes::Edit(name) = request.event().clone() else { return };
    let library = store.0.clone();
    let work = async move |cx: &JobContext| {
        let scene = library.load(&name, cx).await?;
        let proof = Challenge::verified(&scene, cx).await.ok().map(|challenge| challenge.id);
        Ok(Reopen(Box::new(scene), proof))
    };
    queue.push(Some("opening"), work, ask);
}

fn ask(
    In(loaded): In<Result<Reopen, LibraryError>>,
    draft: Res<Draft>,
    (saved, standing): (Res<SavedScenes>, Res<Standing>),
    mut notices: Notices,
    mut commands: Commands,
) {
    match loaded {
        Ok(reopen) if draft.is_unsaved(standing.proved.as_ref(), &saved) => {
            commands.trigger(ask_to_discard(reopen))
        }
        Ok(reopen) => commands.trigger(reopen),
        Err(cause) => notices.fail("open-failed", &cause),
    }
}

fn reopen(request: On<Reopen>, mut editor: Editor, mut draft: ResMut<Draft>) {
    let Reopen(mut scene, proof) = request.event().clone();
    let Some(puzzle) = scene.puzzle.as_deref().cloned() else {
        return editor.notices.fail("open-failed", &Flaw::Absent);
    };
    let mut given = Pattern::new();
    if let (Goal::Table(table), Some(medium)) = (&puzzle.goal, Medium::of(&scene.rule)) {
        given = std::mem::replace(&mut scene.pattern, cells_of(&table.machine, medium))
            .map_states(|_| 1);
        scene.markup.parts = table.machine.clone();
    }
    let opened = editor.open(&scene, &Journal::default(), Replacement::Opened);
    if editor.notices.check(opened).is_some() {
        *draft = Draft {
            is_begun: true,
            name: scene.name.clone(),
            board: board_text(*scene),
            tried: puzzle.solution.clone(),
            given,
            puzzle,
            proof: proof.unwrap_or_default(),
            ..default()
        };
        editor.commands.trigger(Step::Cells);
    }
}
