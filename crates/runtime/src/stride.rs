//! How many generations to ask the engine for at once.
//!
//! HashLife shows nothing until a step is done, so steps must be short enough to keep the picture
//! moving. But a step has a fixed cost too: on Gemini, 16 generations take about as long as 4,096.
//! So a stride is never cut down to where a step would be no quicker, and a longer one is tried now
//! and then, since the cache may have made it cheap.

/// Seconds. It allows two pictures a second.
const LONGEST_STEP: f64 = 0.42;
/// Strides are powers of two, given by their exponents. Fewer than 2^4 generations cost HashLife
/// hardly less.
const SHORTEST: usize = 4;
const LONGEST: usize = 127;
/// Double the stride if that slows a step by less than this factor.
const CHEAP_DOUBLING: f64 = 1.5;
/// The fewest and the most steps between a stride that was too long and the next try of it.
const WAITS: (u32, u32) = (4, 32);

/// A step has overrun if it takes this many times as long as is allowed, and as was expected.
const OVERRUN: f64 = 3.0;

pub struct Stride {
    exponent: usize,
    /// The recent time of a step of each exponent, or 0 if there has been none.
    seconds: [f64; LONGEST + 1],
    /// The exponent of the last step, and how many steps in a row have had it.
    last: (usize, u32),
    /// How many steps to take before trying a longer one.
    wait: u32,
    /// What is left of a stride that was interrupted in its second half. HashLife has begun on that
    /// by then. A new stride would finish it, and leave the same rest again, so no step would grow.
    rest: Option<u128>,
}

impl Default for Stride {
    fn default() -> Self {
        Self { exponent: 10, seconds: [0.0; _], last: (0, 0), wait: 1, rest: None }
    }
}

impl Stride {
    pub fn generations(&self) -> u128 {
        self.rest.unwrap_or(u128::MAX).min(1 << self.exponent)
    }

    /// Shortens a step that has overrun after so many `seconds`, as when the board has entered a costly
    /// phase, and says whether it did. What HashLife has done of it serves the shorter steps.
    pub fn cut_if_overrun(&mut self, seconds: f64) -> bool {
        let expected = self.seconds[self.exponent].max(2.0 * self.seconds[self.exponent - 1]);
        let has_overrun = expected > 0.0 && seconds > OVERRUN * expected.max(LONGEST_STEP);
        if !has_overrun || self.exponent == SHORTEST {
            return false;
        }
        self.seconds[self.exponent] = seconds;
        (self.exponent, self.rest) = ((self.exponent - 3).max(SHORTEST), None);
        // The shorter step is given twice as long, so that a fixed cost is not met again and again.
        self.seconds[self.exponent] = 2.0 * seconds / OVERRUN;
        true
    }

    /// Takes in a step. `left` is the rest of a journey, or 0 in play.
    pub fn note(&mut self, generations: u128, seconds: f64, left: u128) {
        let rest = self.generations().saturating_sub(generations);
        self.rest = (1..=generations).contains(&rest).then_some(rest);

        let exponent = (generations.ilog2() as usize).max(SHORTEST);
        let recent = &mut self.seconds[exponent];
        *recent = if *recent == 0.0 { seconds } else { recent.midpoint(seconds) };
        let (is_longer, is_same) = (exponent > self.last.0, exponent == self.last.0);
        self.last = (exponent, if is_same { self.last.1.saturating_add(1) } else { 1 });

        let half = self.seconds[exponent - 1];
        let is_cheap = half == 0.0 || seconds < CHEAP_DOUBLING * half;
        // A cheap doubling is taken however slow, if even the shortest step is nearly too slow, or if a
        // journey would take minutes at this speed.
        let always_doubles = self.seconds[SHORTEST] > 0.8 * LONGEST_STEP
            || left as f64 / generations as f64 * seconds > 120.0;
        let next = if 2.0 * seconds <= LONGEST_STEP {
            self.wait = 1;
            self.exponent.max(exponent + 1)
        } else if seconds <= LONGEST_STEP || (is_cheap && always_doubles) {
            if is_longer {
                self.wait = if is_cheap { 1 } else { WAITS.0 };
            }
            let double = self.seconds[LONGEST.min(exponent + 1)];
            let is_next_cheap = double > 0.0 && double < CHEAP_DOUBLING * self.seconds[exponent];
            exponent + usize::from(self.last.1 >= self.wait || (always_doubles && is_next_cheap))
        } else if is_cheap && is_longer {
            // The first step of a new length fills the cache, and the second may be quicker.
            exponent
        } else {
            self.wait = (2 * self.wait).clamp(WAITS.0, WAITS.1);
            exponent - 1
        };
        self.exponent = next.clamp(SHORTEST, LONGEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The length and time of each step, for an engine that starts short and takes `cost` seconds.
    fn play(count: usize, left: u128, cost: impl Fn(f64) -> f64) -> Vec<(u128, f64)> {
        let (mut stride, mut reach) = (Stride::default(), 16);
        let step = |_| {
            let length = stride.generations().min(reach);
            reach = reach.max(2 * length);
            stride.note(length, cost(length as f64), left);
            (length, cost(length as f64))
        };
        (0..count).map(step).collect()
    }

    #[test]
    fn when_time_follows_length_nearly_every_step_is_the_longest_that_fits() {
        let steps = play(200, 0, |length| length / 6000.0);
        assert!(steps.iter().filter(|(length, _)| *length == 2048).count() > 170);
        assert!(steps.iter().all(|(length, _)| *length <= 4096));
    }

    #[test]
    fn a_fixed_cost_is_climbed_through_even_if_it_is_over_the_limit() {
        for fixed in [0.25, 1.0] {
            let steps = play(12, 0, |length| fixed * (1.0 + length / 16384.0));
            assert!(steps[8..].iter().all(|(length, _)| *length >= 4096), "{steps:?}");
        }
    }

    #[test]
    fn a_fixed_cost_is_climbed_through_on_a_busy_machine() {
        for seed in 0..20 {
            let random = std::cell::RefCell::new(fastrand::Rng::with_seed(seed));
            let noise = || 0.7 + 0.6 * random.borrow_mut().f64();
            let steps = play(50, 0, |length| noise() * (1.0 + length / 16384.0));
            assert!(steps.iter().any(|(length, _)| *length >= 1024), "{steps:?}");
        }
    }

    #[test]
    fn strides_grow_though_every_step_is_interrupted_as_the_next_begins() {
        let (mut stride, mut begun, mut reach) = (Stride::default(), None, 16);
        for _ in 0..40 {
            let asked = stride.generations();
            let length = begun.filter(|&it| it <= asked).unwrap_or(asked.min(reach));
            reach = reach.max(2 * length);
            begun = (asked - length).checked_ilog2().map(|exponent| reach.min(1 << exponent));
            stride.note(length, 0.005, 0);
        }
        assert!(reach > 1 << 30, "{reach}");
    }

    #[test]
    fn a_stride_that_was_cut_in_vain_grows_back_at_once() {
        let mut stride = Stride::default();
        for length in [64, 64, 32, 16] {
            stride.note(length, 0.7, 0);
        }
        assert_eq!(stride.generations(), 32);
    }

    #[test]
    fn a_step_that_overruns_is_cut_but_a_slow_first_one_is_not() {
        let mut stride = Stride::default();
        assert!(!stride.cut_if_overrun(60.0));
        stride.note(1024, 0.1, 0);
        assert!(!stride.cut_if_overrun(1.0) && stride.cut_if_overrun(1.3));
        assert_eq!(stride.generations(), 256);
        assert!(!stride.cut_if_overrun(2.0) && stride.cut_if_overrun(3.0));
    }

    #[test]
    fn a_far_journey_takes_long_steps_while_doubling_is_cheap() {
        let cost = |length: f64| 0.001 * length.log2().powi(2);
        assert!(play(60, 1 << 100, cost)[59].0 > 1 << 50);
        assert!(play(60, 0, cost)[59].0 < 1 << 21);
    }
}
