//! Playing in steps of many generations.
//!
//! Only the end of a step is shown, so play cannot chase a goal that keeps moving. It takes a batch
//! of whole steps, waits for it, and then takes the next.

use std::time::Duration;

/// A batch that takes longer than this is halved, and one that takes under half as long doubled.
const LONGEST: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Batch {
    /// Where the steps that are under way end.
    pub end: Option<u128>,
    since: Duration,
    /// A batch has up to 2^this steps.
    exponent: u32,
    /// The steps that are due and not yet under way.
    owed: u128,
}

impl Batch {
    /// Takes in the steps that are newly `due`, and gives the generation to head for. That is `None`
    /// past the last generation.
    pub fn goal(&mut self, now: u128, due: u128, step_size: u128, time: Duration) -> Option<u128> {
        self.owed = self.owed.saturating_add(due);
        if self.end.take_if(|end| *end <= now).is_some() && time - self.since > LONGEST {
            self.exponent = self.exponent.saturating_sub(1);
        }
        if self.end.is_none() && self.owed > 0 {
            let is_cramped = self.owed > 1 << self.exponent && time - self.since < LONGEST / 2;
            self.exponent = (self.exponent + u32::from(is_cramped)).min(u64::BITS);
            let steps = std::mem::take(&mut self.owed).min(1 << self.exponent);
            self.end = Some(now.checked_add(steps.checked_mul(step_size)?)?);
            self.since = time;
        }
        Some(self.end.unwrap_or(now))
    }
}
