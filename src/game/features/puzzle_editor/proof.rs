//! The puzzle that the draft and the board make together, and whether it has been solved.

use bevy::prelude::*;
use vivarium_engine::puzzle::Puzzle;
use vivarium_engine::{JobContext, Pattern, Scene};
use vivarium_library::challenge::limits::MAX_GIVEN;
use vivarium_library::challenge::{Challenge, Flaw, Goal, Trial, Verdict, wire};
use vivarium_runtime::{Revision, Task};

use super::draft::{Draft, board_text};
use super::session::{MakePuzzle, Session};
use super::standing::Standing;
use crate::game::core::{
    GameSystems, ManageScenes, Notices, Playback, Share, Summary, Translations, Workspace,
    in_challenge,
};
use crate::game::features::challenges::{Attempt, Begin, Origin, Won};

pub(super) fn plugin(app: &mut App) {
    let is_editing = resource_exists::<Session>.and_then(not(in_challenge));
    app.init_resource::<Standing>()
        .add_observer(solve)
        .add_observer(accept)
        .add_observer(note_saving)
        .add_observer(note_sharing)
        .add_systems(
            Update,
            ((note_board, assess).chain().run_if(is_editing), note_try.run_if(in_challenge))
                .after(GameSystems::Draw),
        );
}

pub(super) fn challenge_of(
    draft: &Draft,
    workspace: &Workspace,
    translations: &Translations,
) -> Result<Challenge, Flaw> {
    // A large board is spared the snapshot.
    if workspace.population() > MAX_GIVEN {
        return Err(Flaw::ManyGiven { most: MAX_GIVEN });
    }
    let name = match draft.name.trim() {
        "" => translations.get("draft-unnamed"),
        name => name.to_owned(),
    };
    let puzzle = Some(Box::new(draft.puzzle.clone()));
    let mut scene = Scene { name, puzzle, ..workspace.scene() };
    if let Goal::Table(_) = draft.puzzle.goal {
        let state = wire(&scene.rule).unwrap_or(1);
        scene.pattern = draft.given.map_states(|_| state);
    }
    Challenge::of(&scene)
}

fn assess(
    mut standing: ResMut<Standing>,
    workspace: Res<Workspace>,
    mut commands: Commands,
    translations: Res<Translations>,
    (draft, summary, session): (Res<Draft>, Res<Summary>, Res<Session>),
) {
    let standing = &mut *standing;
    if let Some(verdict) = Task::take_result(&mut standing.unaided_run.1) {
        standing.wins_unaided = matches!(verdict, Verdict::Won { .. });
    }
    if !(draft.is_changed() || summary.is_changed() || session.is_changed()) {
        return;
    }
    standing.challenge = challenge_of(&draft, &workspace, &translations);
    let proved = standing.challenge.as_ref().ok().filter(|challenge| challenge.id == draft.proof);
    standing.proved = proved.map(Challenge::scene);
    commands.trigger(ManageScenes::StandIn(standing.proved.clone().map(Box::new)));

    if let Some(challenge) = proved.filter(|challenge| challenge.id != standing.unaided_run.0)
        && challenge.table().is_none()
        && let Ok(trial) = Trial::new(challenge, &Pattern::new())
    {
        let run = Task::spawn(async move |cx: &JobContext| trial.finish_async(cx).await);
        (standing.wins_unaided, standing.unaided_run) = (false, (challenge.id.clone(), Some(run)));
    }
}

fn solve(
    request: On<MakePuzzle>,
    (draft, standing): (Res<Draft>, Res<Standing>),
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    if *request != MakePuzzle::Solve || workspace.in_challenge() {
        return;
    }
    let challenge = challenge_of(&draft, &workspace, &notices.translations);
    let Some(challenge) = notices.check(challenge) else { return };
    let added = draft.tried.cropped(challenge.area).difference(&challenge.given);
    let added = if challenge.allows(&added).is_ok() { added } else { Pattern::new() };
    // An earlier solution may no longer be one, so hints show none of it.
    let challenge =
        Challenge { puzzle: Puzzle { solution: Pattern::new(), ..challenge.puzzle }, ..challenge };
    commands.trigger(Begin { challenge, origin: Origin::Draft, added });
    commands.trigger(ManageScenes::StandIn(standing.proved.clone().map(Box::new)));
}

/// The author may put the sandbox to other uses before coming back to the draft.
fn note_board(
    draft: ResMut<Draft>,
    workspace: Res<Workspace>,
    (summary, session, playback): (Res<Summary>, Res<Session>, Res<Playback>),
    mut seen: Local<Revision>,
) {
    let (now, before) = (summary.revision, std::mem::replace(&mut *seen, summary.revision));
    let is_edited = !session.is_changed() && now.is_same_board(before) && !now.is_same_run(before);
    let is_due = (summary.is_changed() || session.is_changed()) && !playback.is_moving();
    if (is_edited || is_due && draft.has_work()) && workspace.population() <= MAX_GIVEN {
        draft.map_unchanged(|draft| &mut draft.board).set_if_neq(board_text(workspace.scene()));
    }
}

fn note_try(attempt: Res<Attempt>, draft: ResMut<Draft>) {
    if attempt.origin == Origin::Draft && attempt.challenge.table().is_none() {
        draft.map_unchanged(|draft| &mut draft.tried).set_if_neq(attempt.added.map_states(|_| 1));
    }
}

/// Of two solutions to one puzzle, the better is kept.
fn accept(
    won: On<Won>,
    attempt: Res<Attempt>,
    mut draft: ResMut<Draft>,
    mut standing: ResMut<Standing>,
    mut commands: Commands,
) {
    let Attempt { challenge, origin: Origin::Draft, added, .. } = &*attempt else { return };
    if let Goal::Table(table) = &mut draft.puzzle.goal {
        // The machine is part of what gives a level its id.
        table.machine.clone_from(&attempt.parts);
        draft.puzzle.score = won.score;
        let scene = Scene { puzzle: Some(Box::new(draft.puzzle.clone())), ..challenge.scene() };
        draft.proof = Challenge::of(&scene).map(|it| it.id).unwrap_or_default();
        standing.proved = Some(scene);
        return commands.trigger(ManageScenes::StandIn(standing.proved.clone().map(Box::new)));
    }
    if draft.proof != challenge.id || !challenge.scoring.beats(draft.puzzle.score, won.score) {
        draft.proof.clone_from(&challenge.id);
        (draft.puzzle.solution, draft.puzzle.score) = (added.map_states(|_| 1), won.score);
    }
    let (solution, score) = (draft.puzzle.solution.clone(), draft.puzzle.score);
    let puzzle = Puzzle { solution, score, ..challenge.puzzle.clone() };
    standing.proved = Some(Challenge { puzzle, ..challenge.clone() }.scene());
    commands.trigger(ManageScenes::StandIn(standing.proved.clone().map(Box::new)));
}

/// Whether the board on show is the draft's, in the editor or in a try at solving it.
fn is_draft_shown(session: Option<Res<Session>>, attempt: Option<Res<Attempt>>) -> bool {
    attempt.map_or(session.is_some(), |attempt| attempt.origin == Origin::Draft)
}

/// The usual way to save takes a finished puzzle, and gives it its name.
fn note_saving(
    request: On<ManageScenes>,
    session: Option<Res<Session>>,
    standing: Res<Standing>,
    attempt: Option<Res<Attempt>>,
    mut draft: ResMut<Draft>,
    mut notices: Notices,
) {
    if let ManageScenes::Save { name, selection: false, .. } = &*request
        && is_draft_shown(session, attempt)
    {
        match standing.proved {
            Some(_) => draft.name.clone_from(name),
            None => notices.say("draft-only-cells", &[]),
        }
    }
}

fn note_sharing(
    request: On<Share>,
    session: Option<Res<Session>>,
    standing: Res<Standing>,
    attempt: Option<Res<Attempt>>,
    mut notices: Notices,
) {
    let is_unproved = is_draft_shown(session, attempt) && standing.proved.is_none();
    if is_unproved
        && matches!(
            *request,
            Share::Open(_) | Share::CopyLink | Share::CopyEmbed | Share::Export(_)
        )
    {
        notices.say("draft-only-cells", &[]);
    }
}
