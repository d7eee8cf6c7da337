//! How the board is moving through time.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use vivarium_runtime::Revision;

use super::batch::Batch;
use super::meter::Meter;
use crate::game::core::transport::Hold;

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

#[derive(Resource)]
pub struct Playback {
    pub running: bool,
    /// The steps a second asked for.
    pub speed: f64,
    /// The generations in a step.
    pub step_size: u128,
    pub journey: Option<Journey>,
    pub(super) hold: Option<Hold>,
    /// A speed that stands in for `speed` until a pause.
    pub(super) passing_speed: Option<f64>,
    pub(super) meter: Meter,
    /// The part of a generation that is due, which carries over between ticks.
    pub(super) fraction_due: f64,
    /// The generation that play is to reach, and the board that it is for.
    pub(super) target: Option<(Revision, u128)>,
    /// While steps are longer than a generation: those that are under way.
    pub(super) batch: Batch,
    /// When this frame's first tick began to step.
    pub(super) stepping_since: Option<Instant>,
    /// When a step was last found to be slow, if that was lately.
    pub(super) slow_at: Option<Duration>,
}

/// A trip to one generation, which may take many frames.
#[derive(Clone, Copy)]
pub struct Journey {
    /// Where it set out. A rewind sets out from a keyframe before its target.
    pub from: u128,
    pub to: u128,
    /// When it was asked for.
    pub since: Duration,
    /// It is made of single steps, and further steps add to it.
    pub(super) is_steps: bool,
    /// Play goes on from its end.
    pub(super) plays_on: bool,
}

impl Journey {
    /// The share of the way that lies behind `generation`.
    pub fn progress(&self, generation: u128) -> f32 {
        match self.to.checked_sub(self.from) {
            Some(length @ 1..) => {
                (generation.saturating_sub(self.from) as f64 / length as f64) as f32
            }
            _ => 0.0,
        }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            running: false,
            speed: 10.0,
            step_size: 1,
            batch: Batch::default(),
            journey: None,
            hold: None,
            passing_speed: None,
            meter: Meter::default(),
            fraction_due: 0.0,
            target: None,
            stepping_since: None,
            slow_at: None,
        }
    }
}

impl Playback {
    pub fn is_moving(&self) -> bool {
        self.running || self.journey.is_some()
    }

    /// The generation at which play waits for `owner`.
    pub fn held_by(&self, owner: &str) -> Option<u128> {
        self.hold.filter(|hold| hold.owner == owner).map(|hold| hold.generation)
    }

    /// Moves or ends the hold of `owner`. Another feature's is left alone.
    pub fn hold(&mut self, owner: &'static str, generation: Option<u128>) {
        if self.hold.is_none_or(|hold| hold.owner == owner) {
            self.hold = generation.map(|generation| Hold { owner, generation });
        }
    }

    /// The generations a second asked for.
    pub fn wanted_rate(&self) -> f64 {
        self.speed * self.step_size as f64
    }

    /// Whether `generation` is on the way to the end of a step, and so is not to be shown.
    pub fn is_mid_step(&self, generation: u128) -> bool {
        self.batch.end.is_some_and(|end| generation < end)
    }

    /// The generations a second achieved lately, or 0 if that is not known yet.
    pub fn rate(&self) -> f64 {
        self.meter.rate()
    }

    /// Whether steps are taking so long that the game could be thought to have stopped.
    pub fn is_slow(&self) -> bool {
        self.slow_at.is_some()
    }

    /// The seconds from `generation` to the journey's end, once the rate is steady.
    pub fn seconds_left(&self, generation: u128) -> Option<f64> {
        Some(self.journey?.to.checked_sub(generation)? as f64 / self.meter.steady_rate()?)
    }

    pub(super) fn pause(&mut self) {
        *self = Self { speed: self.speed, step_size: self.step_size, ..default() };
    }
}
