//! Moving time on: a fixed timestep sets the speed, and a budget protects the frame rate.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::actions::Action;
use super::platform::Task;
use super::toasts::Notices;
use super::{Awake, GameSystems, Life};
use crate::life::{Budget, Halt};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .insert_resource(FrameBudget { limit: Duration::from_millis(8), start: Instant::now() })
        .add_observer(control)
        .add_systems(PreUpdate, |mut budget: ResMut<FrameBudget>| budget.start = Instant::now())
        .add_systems(FixedUpdate, play)
        .add_systems(Update, (travel, measure_rate).chain().in_set(GameSystems::Work));
}

/// The speeds that the controls step through, in generations a second. The fast ones are powers
/// of two, so that each tick is one HashLife step.
pub const SPEEDS: [f64; 24] = {
    let mut speeds = [f64::INFINITY; 24];
    let slow = [0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 15.0, 30.0, 60.0, 120.0, 250.0, 500.0];
    let exponents = [10, 12, 14, 16, 18, 20, 24, 28, 32, 36, 40];
    let mut index = 0;
    while index < 23 {
        speeds[index] =
            if index < 12 { slow[index] } else { (1u64 << exponents[index - 12]) as f64 };
        index += 1;
    }
    speeds
};

/// Up to this speed no generation is skipped, so births and deaths are all counted.
const FASTEST_SINGLE_STEPS: f64 = 500.0;
/// Caps "as fast as possible", so that a glider takes days to reach the edge of the universe.
const MOST_PER_TICK: f64 = (1u64 << 40) as f64;

/// The time that stepping may take in one frame.
#[derive(Resource)]
pub struct FrameBudget {
    pub limit: Duration,
    start: Instant,
}

impl FrameBudget {
    /// A clock for other sliced work. It runs for half the limit from now.
    pub fn for_side_work(&self) -> impl Fn() -> bool + Sync + use<> {
        let (start, limit) = (Instant::now(), self.limit / 2);
        move || start.elapsed() >= limit
    }

    /// Gives a task its slice of the frame, and takes it away once it has its result.
    pub fn poll<T: Send + 'static>(&self, task: &mut Option<Task<T>>) -> Option<T> {
        let result = task.as_mut()?.poll(Budget::until(&self.for_side_work()))?;
        *task = None;
        Some(result)
    }

    fn is_spent(&self) -> bool {
        self.start.elapsed() >= self.limit
    }
}

/// How the board is moving through time.
#[derive(Resource)]
pub struct Playback {
    pub running: bool,
    /// The generations a second asked for.
    pub speed: f64,
    /// The generations a second achieved lately.
    pub rate: f64,
    pub journey: Option<Journey>,
    /// Generations that are due. The fraction carries over between ticks.
    owed: f64,
    /// The most generations to ask for at once, so that the picture keeps changing.
    stride: u128,
    /// A step that outlasted its frame, and how many frames it has had.
    unfinished: Option<(u128, u32)>,
    /// The generations played since the rate was worked out, and the seconds that took.
    meter: (f64, f64),
}

/// A trip to one generation, which may take many frames.
#[derive(Clone, Copy)]
pub struct Journey {
    pub from: u128,
    pub to: u128,
    pub frames: u32,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            running: false,
            speed: 10.0,
            rate: 0.0,
            journey: None,
            owed: 0.0,
            stride: 2,
            unfinished: None,
            meter: (0.0, 0.0),
        }
    }
}

impl Playback {
    pub fn is_moving(&self) -> bool {
        self.running || self.journey.is_some()
    }

    fn pause(&mut self) {
        *self = Self { speed: self.speed, ..default() };
    }
}

fn control(action: On<Action>, mut playback: ResMut<Playback>, life: Res<Life>) {
    let (speed, from) = (playback.speed, life.generation());
    let heading_for = playback.journey.map_or(from, |journey| journey.to);
    let mut go_to = |to| {
        playback.pause();
        playback.journey = Some(Journey { from, to, frames: 0 });
    };
    match *action {
        Action::Step => go_to(heading_for.saturating_add(1)),
        Action::StepBack => go_to(heading_for.saturating_sub(1).max(*life.span().start())),
        Action::GoTo(generation) => go_to(generation),
        Action::PlayPause if playback.running => playback.pause(),
        Action::PlayPause | Action::Play if !playback.running => {
            // The first generation comes at once, however slow the speed.
            *playback = Playback { running: true, speed, owed: 1.0, ..default() };
        }
        Action::Pause | Action::Reset | Action::Clear | Action::Undo | Action::Redo => {
            playback.pause()
        }
        Action::Cancel => playback.journey = None,
        Action::Faster => {
            playback.speed = SPEEDS.into_iter().find(|&next| next > speed).unwrap_or(speed)
        }
        Action::Slower => {
            playback.speed = SPEEDS.into_iter().rfind(|&next| next < speed).unwrap_or(speed)
        }
        Action::SetSpeed(speed) => playback.speed = speed.max(SPEEDS[0]),
        _ => {}
    }
    if playback.speed != speed {
        playback.unfinished = None;
    }
}

fn play(
    mut playback: ResMut<Playback>,
    mut life: ResMut<Life>,
    budget: Res<FrameBudget>,
    time: Res<Time>,
    mut notices: Notices,
) {
    if !playback.running {
        return;
    }
    playback.owed += (playback.speed * time.delta_secs_f64()).min(MOST_PER_TICK);
    let mut due = playback.owed as u128;
    // What does not fit in the frame is dropped, never queued.
    playback.owed = playback.owed.fract();

    let spent = || budget.is_spent();
    while (due > 0 || playback.unfinished.is_some()) && !spent() {
        let stride = if playback.speed <= FASTEST_SINGLE_STEPS { 1 } else { playback.stride };
        let (asked, frames) = playback.unfinished.take().unwrap_or((due.min(stride), 0));
        let progress = life.advance(asked, Budget::until(&spent));
        due = due.saturating_sub(progress.generations);
        playback.meter.0 += progress.generations as f64;
        match progress.halt {
            Some(Halt::Limit(limit)) => {
                notices.fail("paused-at-limit", &limit);
                return playback.pause();
            }
            Some(_) if progress.generations == 0 => playback.unfinished = Some((asked, frames + 1)),
            None if frames == 0 && asked == playback.stride => playback.stride *= 2,
            _ if frames > 4 => playback.stride = (playback.stride / 2).max(1),
            _ => {}
        }
    }
}

pub(super) fn travel(
    mut playback: ResMut<Playback>,
    mut life: ResMut<Life>,
    budget: Res<FrameBudget>,
    mut notices: Notices,
) {
    let Some(journey) = &mut playback.journey else { return };
    journey.frames += 1;
    let start = Instant::now();
    match life.seek(journey.to, Budget::until(&|| start.elapsed() >= budget.limit)).halt {
        Some(Halt::Limit(limit)) => notices.fail("paused-at-limit", &limit),
        Some(_) => return,
        None => {}
    }
    playback.journey = None;
}

fn measure_rate(mut playback: ResMut<Playback>, mut awake: ResMut<Awake>, time: Res<Time<Real>>) {
    if playback.is_moving() {
        awake.for_a_frame();
    }
    if playback.running && !awake.was_idle() {
        playback.meter.1 += time.delta_secs_f64();
        let (generations, seconds) = playback.meter;
        if seconds >= (4.0 / playback.speed).max(1.0) {
            (playback.rate, playback.meter) = (generations / seconds, (0.0, 0.0));
        }
    }
}
