//! How many generations to ask the engine for at once.
//!
//! HashLife shows nothing until a step is done, so steps must be short enough to keep the picture
//! moving. But a step has a fixed cost too: on Gemini, 16 generations take about as long as 4,096.
//! So a stride is never cut down to where a step would be no quicker, and a longer one is tried now
//! and then, since the cache may have made it cheap.

/// Seconds. It allows two pictures a second.
const LONGEST_STEP: f64 = 0.42;
/// Fewer generations than this cost HashLife hardly less.
const SHORTEST_STRIDE: u128 = 16;
/// Twice the generations in less than this many times the time are a bargain.
const BARGAIN: f64 = 1.5;
/// The most steps between two tries of a longer stride.
const LONGEST_WAIT: u32 = 32;

pub struct Stride {
    generations: u128,
    /// The time of the quickest step since the last of the shortest stride.
    quickest: f64,
    /// The length and the time of the last step.
    last: (u128, f64),
    /// The steps taken since the stride last changed, and how many to take before trying a longer.
    steps: u32,
    wait: u32,
}

impl Default for Stride {
    fn default() -> Self {
        Self { generations: 1024, quickest: f64::INFINITY, last: (0, 0.0), steps: 0, wait: 2 }
    }
}

impl Stride {
    /// A power of two.
    pub fn generations(&self) -> u128 {
        self.generations
    }

    /// Takes in a step. `left` is the rest of a journey, or 0 in play.
    pub fn note(&mut self, generations: u128, seconds: f64, left: u128) {
        let length = 1u128 << generations.ilog2();
        let longer = length.checked_mul(2).unwrap_or(length).max(SHORTEST_STRIDE);
        let (last_length, last_seconds) = std::mem::replace(&mut self.last, (length, seconds));
        self.quickest =
            if length <= SHORTEST_STRIDE { seconds } else { self.quickest.min(seconds) };
        self.steps = if length == last_length { self.steps + 1 } else { 1 };

        let limit = LONGEST_STEP.max(BARGAIN * self.quickest);
        let was_bargain = length / 2 == last_length && seconds < BARGAIN * last_seconds;
        // A journey that would take minutes at this pace cares more for arriving.
        let is_far = left as f64 / length as f64 * seconds > 120.0;
        self.generations = if 2.0 * seconds <= limit {
            self.wait = 2;
            self.generations.max(longer)
        } else if was_bargain && is_far {
            longer
        } else if seconds <= limit {
            let would_fit = was_bargain && seconds * seconds / last_seconds <= limit;
            if would_fit || self.steps >= self.wait { longer } else { length }
        } else if was_bargain {
            // The first step of a new length fills the cache, and the second may be quicker.
            length
        } else {
            self.wait = (2 * self.wait).min(LONGEST_WAIT);
            length / 2
        }
        .max(SHORTEST_STRIDE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The length and time of each step, for an engine that starts short and takes `cost` seconds.
    fn play(count: usize, left: u128, cost: impl Fn(f64) -> f64) -> Vec<(u128, f64)> {
        let (mut stride, mut reach) = (Stride::default(), SHORTEST_STRIDE);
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
    fn a_far_journey_takes_long_steps_while_they_are_bargains() {
        let cost = |length: f64| 0.001 * length.log2().powi(2);
        assert!(play(60, 1 << 100, cost)[59].0 > 1 << 50);
        assert!(play(60, 0, cost)[59].0 < 1 << 21);
    }
}
