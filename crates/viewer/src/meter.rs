//! The generations a second that the board achieves.

use std::time::Duration;

/// A measurement waits for a new generation to end on, but no longer than this.
const LONGEST_WAIT: f64 = 5.0;

#[derive(Default)]
pub struct Meter {
    /// When the measurement under way began, and at which generation.
    start: Option<(Duration, u128)>,
    generation: u128,
    /// The last measurement and the one before. They are 0 until they are made.
    rates: [f64; 2],
}

impl Meter {
    /// Call it every frame. A measurement takes at least `seconds`.
    pub fn note(&mut self, now: Duration, generation: u128, seconds: f64) {
        let has_moved = std::mem::replace(&mut self.generation, generation) != generation;
        self.start.take_if(|(_, first)| generation < *first);
        let (since, first) = *self.start.get_or_insert((now, generation));
        let elapsed = (now - since).as_secs_f64();
        if elapsed >= seconds + if has_moved { 0.0 } else { LONGEST_WAIT } {
            self.rates = [(generation - first) as f64 / elapsed, self.rates[0]];
            self.start = Some((now, generation));
        }
    }

    pub fn rate(&self) -> f64 {
        self.rates[0]
    }

    /// The rate, unless HashLife is still speeding up so fast that it predicts nothing.
    pub fn steady_rate(&self) -> Option<f64> {
        let [last, before] = self.rates;
        (last > 0.0 && last < 3.0 * before).then_some(last.midpoint(before))
    }
}
