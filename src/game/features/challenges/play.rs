//! Entering and leaving a challenge, and judging it.

use bevy::prelude::*;
use vivarium_engine::{Pattern, Scene};
use vivarium_library::challenge;
use vivarium_library::challenge::{Goal, Verdict};
use vivarium_runtime::Command;

use super::attempt::{Attempt, Begin, Move, Origin, Replay, Setup, text};
use super::scores::{Lost, Won};
use crate::game::core::{
    Awake, ChallengeLeft, Editor, FrameBudget, GameSystems, Hold, Look, ManageScenes, Notices,
    Playback, Tools, Transport, UseTool, View, Workspace, in_challenge,
};
use crate::game::features::drawing::{Brush, PENCIL, Symmetry};
use crate::game::features::objects::Why;
use crate::game::features::parts::{OwnParts, PARTS};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(carry_out)
        .add_observer(begin)
        .add_observer(check_prediction)
        .add_observer(end_attempt)
        .add_systems(
            Update,
            (
                note_cells.after(GameSystems::Act).before(GameSystems::Step),
                (replay, judge).chain().in_set(GameSystems::Overlay),
            )
                // A scene that opens between the two ends the challenge.
                .distributive_run_if(in_challenge),
        );
}

const OWNER: &str = "challenge";

/// How many generations before a loss at `moment` a replay shows, and how many a second. A machine's
/// shows the whole of the case that failed.
fn replay_of(goal: &Goal, moment: u128) -> (u128, f64) {
    match goal {
        Goal::Table(table) => {
            (moment.saturating_sub(1) % u128::from(table.every) + 1, speed(goal) / 2.0)
        }
        _ => (8, 2.0),
    }
}

/// Slow enough to follow, and fast enough that the verdict comes within seconds.
fn speed(goal: &Goal) -> f64 {
    const LONGEST_WAIT: f64 = 20.0;
    let usual: f64 = match goal {
        // A case takes a few seconds, and all of them not much more than that wait.
        Goal::Table(table) => (f64::from(table.every) / 2.5).max(15.0).round(),
        Goal::Last { .. } => 120.0,
        Goal::Signal { .. } => 8.0,
        Goal::Predict { .. } | Goal::Travel { .. } => 4.0,
        _ if goal.generations() <= 10 => 2.0,
        _ => 15.0,
    };
    usual.max((f64::from(goal.generations()) / LONGEST_WAIT).round())
}

fn carry_out(request: On<Move>, attempt: Option<ResMut<Attempt>>, mut editor: Editor) {
    match (*request, attempt) {
        (Move::Enter(index), _) => {
            let Some(challenge) = challenge::built_in().get(index).cloned() else { return };
            let origin = Origin::BuiltIn(index);
            editor.commands.trigger(Begin { challenge, origin, added: Pattern::new() });
        }
        (Move::Hint, Some(mut attempt)) if attempt.has_more_hints() => attempt.hints += 1,
        (Move::Replay, Some(mut attempt)) if !attempt.is_prediction() => {
            let Some((moment, _)) = attempt.wrong else { return };
            attempt.replay = Some(Replay::Rewinding);
            let (generations, _) = replay_of(&attempt.challenge.goal, moment);
            editor.commands.trigger(Transport::GoTo(moment.saturating_sub(generations)));
        }
        (Move::Leave, Some(attempt)) => {
            editor.apply(Command::LeaveChallenge);
            editor.commands.trigger(UseTool(attempt.sandbox.tool));
            editor.commands.trigger(Transport::SetSpeed(attempt.sandbox.speed));
            editor.commands.trigger(Look::At(Some(attempt.sandbox.camera)));
        }
        _ => {}
    }
}

fn begin(
    request: On<Begin>,
    attempt: Option<Res<Attempt>>,
    mut editor: Editor,
    mut brush: ResMut<Brush>,
    mut why: ResMut<Why>,
    (view, playback, tools, own): (Res<View>, Res<Playback>, Res<Tools>, Res<OwnParts>),
) {
    let Begin { challenge, origin, added } = request.event().clone();
    let name = text(&editor.notices.translations, &challenge, "");
    let parts = challenge.table().map(|table| {
        let left = if origin == Origin::Draft {
            Some(&table.machine)
        } else {
            own.work.get(&challenge.id)
        };
        left.filter(|it| challenge.allows_parts(it).is_ok()).cloned().unwrap_or_default()
    });
    let opening =
        parts.as_ref().map_or_else(|| challenge.opening(&added), |it| challenge.opening_with(it));
    let (scene, tool) = (Scene { name, ..opening }, if parts.is_some() { PARTS } else { PENCIL });
    if !editor.apply(Command::EnterChallenge(Box::new(scene), Box::new(challenge.clone()))) {
        return;
    }
    let now =
        Setup { camera: view.camera(), speed: playback.speed, tool: tools.chosen, brush: *brush };
    (brush.size, brush.symmetry) = (1, Symmetry::None);
    why.stand_in = match &challenge.goal {
        Goal::Predict { from } => Some(from.clone()),
        _ => None,
    };
    let speed = speed(&challenge.goal);
    let to_share = if let Origin::Scene(scene) = &origin { Some(scene.clone()) } else { None };
    editor.commands.insert_resource(Attempt {
        // With no words to show, the first hint is a cell.
        hints: challenge.hint.trim().is_empty().into(),
        challenge,
        verdict: None,
        origin,
        added,
        parts: parts.unwrap_or_default(),
        trial: None,
        wrong: None,
        replay: None,
        sandbox: attempt.map_or(now, |attempt| attempt.sandbox),
    });
    editor.commands.trigger(ManageScenes::StandIn(to_share));
    editor.commands.trigger(UseTool(tool));
    editor.commands.trigger(Transport::SetSpeed(speed));
}

/// Opening a scene ends a challenge too, and that brings a view and a speed of its own.
fn end_attempt(
    _: On<ChallengeLeft>,
    attempt: Res<Attempt>,
    mut brush: ResMut<Brush>,
    mut why: ResMut<Why>,
    mut commands: Commands,
) {
    (*brush, why.stand_in) = (attempt.sandbox.brush, None);
    commands.remove_resource::<Attempt>();
    commands.trigger(ManageScenes::StandIn(None));
}

/// An edit and the first step can come in the same frame, so cells are noted between the two.
fn note_cells(mut attempt: ResMut<Attempt>, workspace: Res<Workspace>, mut notices: Notices) {
    let (cells, had_run) = (attempt.added.population(), attempt.trial.is_some());
    attempt.note_cells(&workspace);
    if attempt.added.population() < cells {
        notices.withdraw("challenge-over-budget");
    }
    if had_run && attempt.trial.is_none() {
        notices.withdraw("challenge-rewind-first");
    }
}

fn check_prediction(
    request: On<Transport>,
    attempt: Option<ResMut<Attempt>>,
    workspace: Res<Workspace>,
    mut commands: Commands,
) {
    use Transport::*;
    if let Some(mut attempt) = attempt.filter(|attempt| attempt.is_prediction())
        && matches!(*request, Play | PlayPause | Step | GoTo(1..))
    {
        attempt.note_cells(&workspace);
        attempt.start_trial();
        commands.trigger(Pause);
    }
}

/// Plays from where the rewind ends as far as the loss, unless the player takes over.
fn replay(
    mut attempt: ResMut<Attempt>,
    (workspace, playback): (Res<Workspace>, Res<Playback>),
    mut commands: Commands,
) {
    let Some((generation, _)) = attempt.wrong.as_ref().filter(|_| playback.journey.is_none())
    else {
        return;
    };
    let hold = Hold { owner: OWNER, generation: *generation };
    match attempt.replay {
        Some(Replay::Rewinding) => {
            commands.trigger(Transport::PlayTo(
                hold,
                Some(replay_of(&attempt.challenge.goal, hold.generation).1),
            ));
            attempt.replay = Some(Replay::Playing);
        }
        Some(Replay::Playing) if playback.held_by(OWNER).is_none() => attempt.replay = None,
        Some(Replay::Playing) if workspace.generation() == hold.generation => {
            commands.trigger(Transport::Pause);
        }
        _ => {}
    }
}

/// Brings the trial up to the generation on show, and acts on its verdict.
fn judge(
    mut attempt: ResMut<Attempt>,
    workspace: Res<Workspace>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
    (budget, playback): (Res<FrameBudget>, Res<Playback>),
) {
    attempt.note_cells(&workspace);
    if workspace.generation() > 0 {
        attempt.start_trial();
    }
    let Attempt { challenge, trial: Some(trial), verdict: verdict @ None, wrong, added, .. } =
        &mut *attempt
    else {
        return;
    };
    let spent = budget.for_side_work();
    while trial.verdict().is_none()
        && u128::from(trial.generation()) < workspace.generation().max(1)
    {
        trial.step();
        if spent() {
            awake.for_a_frame();
            break;
        }
    }
    *verdict = trial.verdict().cloned();
    match *verdict {
        Some(Verdict::Won { score }) => {
            commands.trigger(Won { score });
            // A winner keeps running, to be admired, unless it won by a hit or nothing is left.
            let is_a_hit = matches!(
                challenge.goal,
                Goal::Reach { .. } | Goal::Signal { .. } | Goal::Become { .. } | Goal::Table(_)
            );
            if !is_a_hit && !workspace.is_empty() {
                return;
            }
        }
        Some(Verdict::Lost(_)) => {
            let mut cells = trial.wrong_cells();
            // A guess of next to nothing is not shown the answer.
            let is_guess = 2 * added.population() < challenge.solution.population();
            if is_guess && matches!(challenge.goal, Goal::Predict { .. }) {
                cells = cells.intersection(added);
            }
            *wrong = Some((trial.generation().into(), cells));
            commands.trigger(Lost);
        }
        None => return,
    }
    // Play may have passed the deciding generation within this frame.
    let decided_at = trial.generation().into();
    commands.trigger(match playback.running && workspace.generation() > decided_at {
        true => Transport::GoTo(decided_at),
        false => Transport::Pause,
    });
}
