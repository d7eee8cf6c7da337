//! Moving time on. A fixed timestep sets the speed, and what does not fit in a frame goes on in the
//! background.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use vivarium_engine::Budget;
use vivarium_runtime::{Command, Goal};
use vivarium_viewer::{Playback, Transport};

use crate::game::core::escape::AddEscape;
use crate::game::core::frame_budget::FrameBudget;
use crate::game::core::idle::Awake;
use crate::game::core::schedule::GameSystems;
use crate::game::core::tools::Tools;
use crate::game::core::workspace::{ChangeBoard, ChangeTabs, Editor, Replaced, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .init_resource::<SteppingSince>()
        .add_observer(control)
        .add_observer(pause_for_history)
        .add_observer(|change: On<ChangeTabs>, mut editor: Editor, playback: Res<Playback>| {
            editor.apply(Command::SetSpeed(playback.speed));
            editor.apply(Command::Tabs(change.0));
        })
        .add_observer(pause_for_new_board)
        .on_escape(|world| world.resource::<Playback>().journey.is_some(), Transport::Pause)
        .add_systems(FixedUpdate, play)
        .add_systems(
            Update,
            (collect, travel, keep_in_step, measure).chain().in_set(GameSystems::Step),
        );
}

/// The wait for a frame while the board steps in the background. Bevy's clock skips what is over 250 ms.
const BETWEEN_FRAMES: Duration = Duration::from_millis(200);

/// When this frame's first tick began to step.
#[derive(Resource, Default)]
struct SteppingSince(Option<Instant>);

fn control(
    request: On<Transport>,
    mut playback: ResMut<Playback>,
    mut workspace: ResMut<Workspace>,
    time: Res<Time<Real>>,
) {
    if request.is_step() && !playback.is_taking_steps() {
        workspace.0.drop_background_work();
    }
    playback.control(*request, workspace.timeline(), time.elapsed());
}

fn pause_for_history(change: On<ChangeBoard>, mut playback: ResMut<Playback>) {
    use ChangeBoard::*;
    if matches!(*change, Undo | Redo | Reset | Restart) {
        playback.pause();
    }
}

/// A soup starts to run if the board before it was running.
/// A challenge is played a generation at a time.
fn pause_for_new_board(
    replaced: On<Replaced>,
    mut playback: ResMut<Playback>,
    workspace: Res<Workspace>,
) {
    playback.forget_steps();
    if workspace.in_challenge() {
        playback.step_size = 1;
    }
    if replaced.is_opened || !playback.running {
        playback.pause();
    }
}

fn play(
    mut playback: ResMut<Playback>,
    mut editor: Editor,
    mut since: ResMut<SteppingSince>,
    budget: Res<FrameBudget>,
    (time, tools): (Res<Time>, Res<Tools>),
) {
    if !playback.running || budget.limit.is_zero() {
        return;
    }
    if tools.holds_play || editor.is_compared_board_behind() {
        return editor.pause();
    }
    let revision = editor.revision();
    let now =
        editor.background_position().map_or(editor.generation(), |(generation, _)| generation);
    let spent = budget.for_stepping(*since.0.get_or_insert_with(Instant::now));
    let played = playback.play((now, revision), time.delta_secs_f64(), time.elapsed(), |goal| {
        editor.workspace.0.step(goal, Budget::until(&spent));
        editor.revision()
    });
    if let Err(limit) = played {
        editor.notices.fail("paused-at-limit", &limit);
    }
    editor.pass_on_events();
}

/// Takes in what the background has done, and calls it off if the board is to stand still.
fn collect(mut since: ResMut<SteppingSince>, playback: Res<Playback>, mut editor: Editor) {
    since.0 = None;
    if editor.is_stepping() {
        editor.workspace.0.poll();
        editor.pass_on_events();
        if !playback.is_moving() {
            editor.pause();
        }
    }
}

fn travel(mut playback: ResMut<Playback>, mut editor: Editor, budget: Res<FrameBudget>) {
    let Some(journey) = playback.journey else { return };
    let spent = budget.for_stepping(Instant::now());
    let has_arrived = editor.workspace.0.step(Goal::seek(journey.to), Budget::until(&spent));
    playback.travel(editor.generation(), has_arrived);
    editor.pass_on_events();
}

/// Brings a board that is compared with the one on show to the same time.
fn keep_in_step(mut editor: Editor, mut awake: ResMut<Awake>, budget: Res<FrameBudget>) {
    if editor.is_compared_board_behind() {
        let spent = budget.for_stepping(Instant::now());
        let result = editor.workspace.0.step_compared_board(Budget::until(&spent));
        editor.notices.check(result);
        awake.for_a_frame();
    }
}

fn measure(
    mut playback: ResMut<Playback>,
    mut awake: ResMut<Awake>,
    workspace: Res<Workspace>,
    time: Res<Time<Real>>,
) {
    if !playback.is_moving() {
        return;
    }
    let waited = workspace.background_position().map(|(_, waited)| waited);
    playback.measure(workspace.generation(), waited.unwrap_or_default(), time.elapsed());
    // The background asks for a frame when it has something new to show. Flat out there is no time
    // to keep, and nothing else to show unless the step turns out slow.
    awake.after(match waited {
        None => Duration::ZERO,
        Some(_) if playback.is_flat_out() && !playback.is_slow() => Playback::SLOW_STEP,
        Some(_) => BETWEEN_FRAMES,
    });
}
