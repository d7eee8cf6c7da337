//! How the board is moving through time.

use std::time::Duration;

use vivarium_engine::Limit;
use vivarium_engine::timeline::Timeline;
use vivarium_runtime::{Goal, Revision, StepMode};

use crate::batch::Batch;
use crate::meter::Meter;
use crate::transport::{Hold, Transport};

/// Up to this speed no generation is skipped, so births and deaths are all counted.
const FASTEST_SINGLE_STEPS: f64 = 500.0;
/// Caps "as fast as possible", so that a glider takes days to reach the edge of the universe.
const FASTEST: f64 = (1u64 << 46) as f64;
/// The player is told of a slow step for this long after it.
const SLOW_NOTICE: Duration = Duration::from_millis(600);

/// With reduced motion, a running board changes at most three times a second.
pub const CALM_INTERVAL: Duration = Duration::from_millis(340);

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

#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct Playback {
    pub running: bool,
    /// The steps a second asked for.
    pub speed: f64,
    /// The generations in a step.
    pub step_size: u128,
    pub journey: Option<Journey>,
    hold: Option<Hold>,
    /// A speed that stands in for `speed` until a pause.
    passing_speed: Option<f64>,
    meter: Meter,
    /// The part of a generation that is due, which carries over between ticks.
    fraction_due: f64,
    /// The generation that play is to reach, and the board that it is for.
    target: Option<(Revision, u128)>,
    /// While steps are longer than a generation: those that are under way.
    batch: Batch,
    /// When a step was last found to be slow, if that was lately.
    slow_at: Option<Duration>,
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
    is_steps: bool,
    /// Play goes on from its end.
    plays_on: bool,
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
            slow_at: None,
        }
    }
}

impl Playback {
    /// A step that has taken this long is slow.
    pub const SLOW_STEP: Duration = Duration::from_millis(500);

    /// Carries out a request. Here and below, `time` is read from any one clock.
    pub fn control(&mut self, request: Transport, timeline: &Timeline, time: Duration) {
        let is_steps = request.is_step();
        let earlier_steps = self.journey.filter(|journey| journey.is_steps);
        let (speed, from, first) = (self.speed, timeline.generation(), *timeline.span().start());
        let (step_size, step_end) = (self.step_size, self.batch.end.filter(|&end| end > from));
        let is_running = self.running;
        let heading_for = earlier_steps.map_or(step_end.unwrap_or(from), |journey| journey.to);
        let plays_on = is_running && matches!(request, Transport::CatchUp(_));
        let mut go_to = |to: u128| {
            self.pause();
            self.journey =
                Some(Journey { from, to: to.max(first), since: time, is_steps, plays_on });
        };
        match request {
            Transport::Step => go_to(heading_for.saturating_add(step_size)),
            Transport::StepBack => go_to(heading_for.saturating_sub(step_size)),
            Transport::GoTo(generation) | Transport::CatchUp(generation) => go_to(generation),
            Transport::Play if is_running => {}
            // A step that is under way is finished, so that the next ones stay in phase.
            Transport::PlayPause if step_end.is_some() => go_to(heading_for),
            Transport::PlayPause if is_running => self.pause(),
            Transport::PlayPause | Transport::Play => {
                // The first generation comes at once, however slow the speed.
                *self =
                    Self { running: true, speed, step_size, fraction_due: 1.0, ..Self::default() };
            }
            Transport::PlayTo(hold, passing_speed) => {
                let hold = Some(hold);
                *self = Self {
                    running: true,
                    speed,
                    step_size,
                    hold,
                    passing_speed,
                    ..Self::default()
                };
            }
            Transport::Pause => self.pause(),
            Transport::Faster => {
                self.speed = SPEEDS.into_iter().find(|&next| next > speed).unwrap_or(speed)
            }
            Transport::Slower => {
                self.speed = SPEEDS.into_iter().rfind(|&next| next < speed).unwrap_or(speed)
            }
            Transport::SetSpeed(speed) => self.speed = speed.max(SPEEDS[0]),
            Transport::SetStepSize(size) => self.step_size = size.max(1),
        }
        if self.speed != speed {
            self.target = None;
        }
    }

    /// Plays on for so many `seconds` from generation `now` of the board's `revision`. `step` is
    /// given the goal, and returns the revision once it has done what it can.
    pub fn play(
        &mut self,
        (now, revision): (u128, Revision),
        seconds: f64,
        time: Duration,
        step: impl FnOnce(Goal) -> Revision,
    ) -> Result<(), Limit> {
        // A tour or a script plays to exact generations.
        let is_directed = self.hold.is_some() || self.passing_speed.is_some();
        let step_size = if is_directed { 1 } else { self.step_size };
        let fastest = (FASTEST / step_size as f64).max(60.0);
        let speed = self.passing_speed.unwrap_or(self.speed).min(fastest);
        self.fraction_due += speed * seconds;
        let due = self.fraction_due as u128;
        self.fraction_due = self.fraction_due.fract();

        let owed = (self.target.take())
            .filter(|(about, _)| about.is_same_run(revision))
            .map_or(0, |(_, target)| target.saturating_sub(now));
        let generation = if step_size > 1 {
            self.batch.goal(now, due, step_size, time)
        } else {
            self.batch.end = None;
            // What is over a second late is dropped.
            now.checked_add((owed + due).min(speed as u128 + 1))
        };
        let Some(generation) = generation else {
            self.pause();
            return Err(Limit::Generations);
        };
        let hold_at =
            self.hold.map(|it| it.generation).filter(|at| (now..=generation).contains(at));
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

        self.target = Some((step(goal), generation));
        Ok(())
    }

    /// Takes in where a journey has got to.
    pub fn travel(&mut self, generation: u128, has_arrived: bool) {
        let Some(journey) = &mut self.journey else { return };
        journey.from = journey.from.min(generation);
        if has_arrived {
            let plays_on = journey.plays_on;
            self.pause();
            self.running = plays_on;
        }
    }

    /// Takes in the generation, and how long the step that is under way has taken.
    pub fn measure(&mut self, generation: u128, waited: Duration, time: Duration) {
        let seconds = if self.running { (4.0 / self.speed).max(1.0) } else { 1.0 };
        self.meter.note(time, generation, seconds);
        self.slow_at.take_if(|slow_at| time - *slow_at > SLOW_NOTICE);
        if waited > Self::SLOW_STEP {
            self.slow_at = Some(time);
        }
    }

    /// Forgets the steps that were under way on another board.
    pub fn forget_steps(&mut self) {
        self.batch = Batch::default();
    }

    /// Whether the journey is made of single steps.
    pub fn is_taking_steps(&self) -> bool {
        self.journey.is_some_and(|journey| journey.is_steps)
    }

    pub fn is_flat_out(&self) -> bool {
        self.running && self.passing_speed.unwrap_or(self.speed).is_infinite()
    }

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

    pub fn pause(&mut self) {
        *self = Self { speed: self.speed, step_size: self.step_size, ..Self::default() };
    }
}
