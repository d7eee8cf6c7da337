//! The systems that step the board: within the frame's budget first, and then in the background.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use vivarium_engine::{Budget, Limit};
use vivarium_runtime::{Command, Goal, StepMode};

use super::playback::{Journey, Playback, SPEEDS};
use crate::game::core::escape::AddEscape;
use crate::game::core::frame_budget::FrameBudget;
use crate::game::core::idle::Awake;
use crate::game::core::schedule::GameSystems;
use crate::game::core::tools::Tools;
use crate::game::core::transport::Transport;
use crate::game::core::workspace::{ChangeBoard, ChangeTabs, Editor, Replaced, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(control)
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

/// Up to this speed no generation is skipped, so births and deaths are all counted.
const FASTEST_SINGLE_STEPS: f64 = 500.0;
/// Caps "as fast as possible", so that a glider takes days to reach the edge of the universe.
const FASTEST: f64 = (1u64 << 46) as f64;
/// A step that has taken this long is slow, and the player is told so for this long after it.
const SLOW_STEP: Duration = Duration::from_millis(500);
const SLOW_NOTICE: Duration = Duration::from_millis(600);
/// The wait for a frame while the board steps in the background. Bevy's clock skips what is over 250 ms.
const BETWEEN_FRAMES: Duration = Duration::from_millis(200);

fn control(
    request: On<Transport>,
    mut playback: ResMut<Playback>,
    mut workspace: ResMut<Workspace>,
    time: Res<Time<Real>>,
) {
    let is_steps = matches!(*request, Transport::Step | Transport::StepBack);
    let earlier_steps = playback.journey.filter(|journey| journey.is_steps);
    if is_steps && earlier_steps.is_none() {
        workspace.0.drop_background_work();
    }
    let (speed, from, first) =
        (playback.speed, workspace.generation(), workspace.first_generation());
    let (step_size, step_end) = (playback.step_size, playback.batch.end.filter(|&end| end > from));
    let is_running = playback.running;
    let heading_for = earlier_steps.map_or(step_end.unwrap_or(from), |journey| journey.to);
    let plays_on = is_running && matches!(*request, Transport::CatchUp(_));
    let mut go_to = |to: u128| {
        playback.pause();
        playback.journey =
            Some(Journey { from, to: to.max(first), since: time.elapsed(), is_steps, plays_on });
    };
    match *request {
        Transport::Step => go_to(heading_for.saturating_add(step_size)),
        Transport::StepBack => go_to(heading_for.saturating_sub(step_size)),
        Transport::GoTo(generation) | Transport::CatchUp(generation) => go_to(generation),
        Transport::Play if is_running => {}
        // A step that is under way is finished, so that the next ones stay in phase.
        Transport::PlayPause if step_end.is_some() => go_to(heading_for),
        Transport::PlayPause if is_running => playback.pause(),
        Transport::PlayPause | Transport::Play => {
            // The first generation comes at once, however slow the speed.
            *playback =
                Playback { running: true, speed, step_size, fraction_due: 1.0, ..default() };
        }
        Transport::PlayTo(hold, passing_speed) => {
            let hold = Some(hold);
            *playback =
                Playback { running: true, speed, step_size, hold, passing_speed, ..default() };
        }
        Transport::Pause => playback.pause(),
        Transport::Faster => {
            playback.speed = SPEEDS.into_iter().find(|&next| next > speed).unwrap_or(speed)
        }
        Transport::Slower => {
            playback.speed = SPEEDS.into_iter().rfind(|&next| next < speed).unwrap_or(speed)
        }
        Transport::SetSpeed(speed) => playback.speed = speed.max(SPEEDS[0]),
        Transport::SetStepSize(size) => playback.step_size = size.max(1),
    }
    if playback.speed != speed {
        playback.target = None;
    }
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
    playback.batch = default();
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
    budget: Res<FrameBudget>,
    (time, tools): (Res<Time>, Res<Tools>),
) {
    if !playback.running || budget.limit.is_zero() {
        return;
    }
    if tools.holds_play || editor.is_compared_board_behind() {
        return editor.pause();
    }
    // A tour or a script plays to exact generations.
    let is_directed = playback.hold.is_some() || playback.passing_speed.is_some();
    let step_size = if is_directed { 1 } else { playback.step_size };
    let fastest = (FASTEST / step_size as f64).max(60.0);
    let speed = playback.passing_speed.unwrap_or(playback.speed).min(fastest);
    playback.fraction_due += speed * time.delta_secs_f64();
    let due = playback.fraction_due as u128;
    playback.fraction_due = playback.fraction_due.fract();

    let now =
        editor.background_position().map_or(editor.generation(), |(generation, _)| generation);
    let owed = (playback.target.take())
        .filter(|(about, _)| about.is_same_run(editor.revision()))
        .map_or(0, |(_, target)| target.saturating_sub(now));
    let generation = if step_size > 1 {
        playback.batch.goal(now, due, step_size, time.elapsed())
    } else {
        playback.batch.end = None;
        // What is over a second late is dropped.
        now.checked_add((owed + due).min(speed as u128 + 1))
    };
    let Some(generation) = generation else {
        editor.notices.fail("paused-at-limit", &Limit::Generations);
        return playback.pause();
    };
    let hold_at =
        playback.hold.map(|it| it.generation).filter(|at| (now..=generation).contains(at));
    let generation = hold_at.unwrap_or(generation);
    let goal = match speed * step_size as f64 {
        ..=FASTEST_SINGLE_STEPS => Goal { generation, mode: StepMode::Singly, slack: 0 },
        // Catching up exactly would end in ever shorter steps, which cost HashLife nearly as much
        // as long ones. So a small remainder waits for the next tick.
        rate => Goal {
            generation,
            mode: StepMode::Strides(rate),
            slack: if owed > 0 && hold_at.is_none() && step_size == 1 { due / 2 } else { 0 },
        },
    };

    let spent = budget.for_stepping(*playback.stepping_since.get_or_insert_with(Instant::now));
    editor.workspace.0.step(goal, Budget::until(&spent));
    playback.target = Some((editor.revision(), generation));
    if editor.pass_on_events() {
        playback.pause();
    }
}

/// Takes in what the background has done, and calls it off if the board is to stand still.
fn collect(mut playback: ResMut<Playback>, mut editor: Editor) {
    playback.stepping_since = None;
    if editor.is_stepping() {
        editor.workspace.0.poll();
        if editor.pass_on_events() {
            playback.pause();
        }
        if !playback.is_moving() {
            editor.pause();
        }
    }
}

fn travel(mut playback: ResMut<Playback>, mut editor: Editor, budget: Res<FrameBudget>) {
    let Some(journey) = &mut playback.journey else { return };
    let spent = budget.for_stepping(Instant::now());
    let has_arrived = editor.workspace.0.step(Goal::seek(journey.to), Budget::until(&spent));
    journey.from = journey.from.min(editor.generation());
    let plays_on = has_arrived && journey.plays_on;
    if editor.pass_on_events() || has_arrived {
        playback.pause();
        playback.running = plays_on;
    }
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
    let now = time.elapsed();
    let seconds = if playback.running { (4.0 / playback.speed).max(1.0) } else { 1.0 };
    playback.meter.note(now, workspace.generation(), seconds);
    playback.slow_at.take_if(|slow_at| now - *slow_at > SLOW_NOTICE);
    // The background asks for a frame when it has something new to show.
    let Some((_, waited)) = workspace.background_position() else { return awake.for_a_frame() };
    if waited > SLOW_STEP {
        playback.slow_at = Some(now);
    }
    // Flat out there is no time to keep, and nothing else to show unless the step turns out slow.
    let speed = playback.passing_speed.unwrap_or(playback.speed);
    let is_quiet = playback.running && speed.is_infinite() && !playback.is_slow();
    awake.after(if is_quiet { SLOW_STEP } else { BETWEEN_FRAMES });
}
