//! The systems that step the board: within the frame's budget first, and then by lending it out.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use vivarium_engine::{Halt, Limit};

use super::playback::{Journey, Playback, SPEEDS};
use crate::game::core::escape::AddEscape;
use crate::game::core::frame_budget::FrameBudget;
use crate::game::core::idle::Awake;
use crate::game::core::notices::Notices;
use crate::game::core::schedule::GameSystems;
use crate::game::core::tools::Tools;
use crate::game::core::transport::Transport;
use crate::game::core::workspace::{
    ChangeBoard, ChangeTabs, Editor, Gait, Goal, Replaced, Workspace,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(control)
        .add_observer(pause_for_history)
        .add_observer(|change: On<ChangeTabs>, mut editor: Editor, playback: Res<Playback>| {
            editor.change_tabs(*change, playback.speed);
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
/// The wait for a frame while the board is lent. Bevy's clock skips what is over 250 ms.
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
        // A lent board may be ahead of the generation on show.
        workspace.stepper();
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
        Transport::PlayTo(generation, passing_speed) => {
            let hold_at = Some(generation);
            *playback =
                Playback { running: true, speed, step_size, hold_at, passing_speed, ..default() };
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
    if !workspace.is_sandbox_shown() {
        playback.step_size = 1;
    }
    if replaced.is_opened || !playback.running {
        playback.pause();
    }
}

fn play(
    mut playback: ResMut<Playback>,
    mut workspace: ResMut<Workspace>,
    budget: Res<FrameBudget>,
    (time, tools): (Res<Time>, Res<Tools>),
    mut notices: Notices,
) {
    if !playback.running || budget.limit.is_zero() {
        return;
    }
    if tools.holds_play || workspace.is_compared_board_behind() {
        return workspace.loan().iter().for_each(|loan| loan.aim(None));
    }
    // A tour or a script plays to exact generations.
    let is_directed = playback.hold_at.is_some() || playback.passing_speed.is_some();
    let step_size = if is_directed { 1 } else { playback.step_size };
    let fastest = (FASTEST / step_size as f64).max(60.0);
    let speed = playback.passing_speed.unwrap_or(playback.speed).min(fastest);
    playback.fraction_due += speed * time.delta_secs_f64();
    let due = playback.fraction_due as u128;
    playback.fraction_due = playback.fraction_due.fract();

    let now = workspace.loan().map_or(workspace.generation(), |loan| loan.position().0);
    let owed = (playback.target.take())
        .filter(|(about, _)| about.is_same_course(workspace.revision()))
        .map_or(0, |(_, target)| target.saturating_sub(now));
    let generation = if step_size > 1 {
        playback.batch.goal(now, due, step_size, time.elapsed())
    } else {
        playback.batch.end = None;
        // What is over a second late is dropped.
        now.checked_add((owed + due).min(speed as u128 + 1))
    };
    let Some(generation) = generation else {
        return stop_at(&Limit::Generations, &mut playback, &mut workspace, &mut notices);
    };
    let hold_at = playback.hold_at.filter(|&hold_at| (now..=generation).contains(&hold_at));
    let generation = hold_at.unwrap_or(generation);
    let goal = match speed * step_size as f64 {
        ..=FASTEST_SINGLE_STEPS => Goal { generation, gait: Gait::Singly, slack: 0 },
        // Catching up exactly would end in ever shorter steps, which cost HashLife nearly as much
        // as long ones. So a small remainder waits for the next tick.
        rate => Goal {
            generation,
            gait: Gait::Strides(rate),
            slack: if owed > 0 && hold_at.is_none() && step_size == 1 { due / 2 } else { 0 },
        },
    };

    let spent = budget.for_stepping(*playback.stepping_since.get_or_insert_with(Instant::now));
    if let Some(loan) = workspace.loan() {
        loan.aim(Some(goal));
    } else if generation == now {
        return;
    } else if spent() {
        workspace.lend(goal);
    } else {
        match workspace.stepper().work(goal, &spent) {
            Some(Halt::Limit(limit)) => {
                return stop_at(&limit, &mut playback, &mut workspace, &mut notices);
            }
            Some(_) => workspace.lend(goal),
            None => {}
        }
    }
    playback.target = Some((workspace.revision(), generation));
}

/// Pauses, unless an engine that was picked by hand can give way to a rule of the run.
fn stop_at(
    limit: &Limit,
    playback: &mut Playback,
    workspace: &mut Workspace,
    notices: &mut Notices,
) {
    if matches!(limit, Limit::UnsupportedRule { .. }) && workspace.use_automatic_engine() {
        return notices.warn("engine-gave-way", limit);
    }
    notices.fail("paused-at-limit", limit);
    playback.pause();
}

/// Takes in what the background has done, and calls it off if the board is to stand still.
fn collect(mut playback: ResMut<Playback>, mut workspace: ResMut<Workspace>, mut notices: Notices) {
    playback.stepping_since = None;
    if let Some(limit) = workspace.collect() {
        stop_at(&limit, &mut playback, &mut workspace, &mut notices);
    }
    if let Some(loan) = workspace.loan().filter(|_| !playback.is_moving()) {
        loan.aim(None);
    }
}

fn travel(
    mut playback: ResMut<Playback>,
    mut workspace: ResMut<Workspace>,
    budget: Res<FrameBudget>,
    mut notices: Notices,
) {
    let Some(journey) = &mut playback.journey else { return };
    let goal = Goal { generation: journey.to, gait: Gait::Seek, slack: 0 };
    if let Some(loan) = workspace.loan() {
        loan.aim(Some(goal));
    } else {
        match workspace.stepper().work(goal, &budget.for_stepping(Instant::now())) {
            Some(Halt::Limit(limit)) => {
                return stop_at(&limit, &mut playback, &mut workspace, &mut notices);
            }
            Some(_) => workspace.lend(goal),
            None => {
                let plays_on = journey.plays_on;
                playback.pause();
                return playback.running = plays_on;
            }
        }
    }
    journey.from = journey.from.min(workspace.generation());
}

/// Brings a board that is compared with the one on show to the same time.
fn keep_in_step(
    mut workspace: ResMut<Workspace>,
    mut awake: ResMut<Awake>,
    budget: Res<FrameBudget>,
    mut notices: Notices,
) {
    if workspace.is_compared_board_behind() {
        notices.check(workspace.step_compared_board(&budget.for_stepping(Instant::now())));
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
    // A lent board asks for a frame when it has something new to show.
    let Some(loan) = workspace.loan() else { return awake.for_a_frame() };
    if loan.position().1 > SLOW_STEP {
        playback.slow_at = Some(now);
    }
    // Flat out there is no time to keep, and nothing else to show unless the step turns out slow.
    let speed = playback.passing_speed.unwrap_or(playback.speed);
    let is_quiet = playback.running && speed.is_infinite() && !playback.is_slow();
    awake.after(if is_quiet { SLOW_STEP } else { BETWEEN_FRAMES });
}
