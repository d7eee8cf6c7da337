//! An axis of a chart: where each value goes, and which values are marked.

use serde::{Deserialize, Serialize};

/// On a logarithmic axis, the room between 0 and 1, as a share of that of a power of ten.
const BELOW_ONE: f64 = 0.3;

/// Values on it are counted from its start, so that they stay exact in a run that starts late.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// What it measures.
    pub title: String,
    /// The value at its far end.
    pub length: f64,
    /// Whether it is logarithmic from 1 up.
    pub is_log: bool,
    /// The values that are marked, in order, each with its label.
    pub ticks: Vec<(f64, String)>,
}

/// Writes a number for people.
pub type Spell<'a> = &'a dyn Fn(u128) -> String;

impl Axis {
    /// From `first` to `last`, in at most `most_gaps` round steps.
    pub fn linear(title: String, first: u128, last: u128, most_gaps: u32, spell: Spell) -> Self {
        let length = (last - first).max(1);
        let step = round_step(length, most_gaps);
        let offsets = (0..=u128::from(most_gaps))
            .filter_map(|gaps| gaps.checked_mul(step)?.checked_add((step - first % step) % step));
        let tick = |offset: u128| Some((offset as f64, spell(first.checked_add(offset)?)));
        let ticks = offsets.filter(|&offset| offset <= length).filter_map(tick).collect();
        Self { title, length: length as f64, is_log: false, ticks }
    }

    /// From 0 to a round number that is at least `highest`.
    pub fn from_zero(
        title: String,
        highest: f64,
        is_log: bool,
        most_gaps: u32,
        spell: Spell,
    ) -> Self {
        let highest = (highest.ceil() as u128).max(1);
        if !is_log {
            let step = round_step(highest, most_gaps);
            let last = highest.div_ceil(step).saturating_mul(step);
            return Self::linear(title, 0, last, most_gaps, spell);
        }
        let decades = (highest - 1).max(1).ilog10() + 1;
        let powers = (0..=decades).step_by(decades.div_ceil(most_gaps.max(1)) as usize);
        let values = powers.filter_map(|power| 10u128.checked_pow(power));
        let ticks = values.map(|value| (value as f64, spell(value))).collect();
        Self { title, length: 10f64.powi(decades as i32), is_log, ticks }
    }

    /// How far along it `value` is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| match value {
            _ if !self.is_log => value,
            ..1.0 => value * BELOW_ONE,
            _ => value.log10() + BELOW_ONE,
        };
        (scaled(value) / scaled(self.length)).clamp(0.0, 1.0)
    }
}

/// The least of 1, 2, 5, 10, 20… that covers `length` in `most_gaps` steps.
fn round_step(length: u128, most_gaps: u32) -> u128 {
    let least = length.div_ceil(most_gaps.max(1).into());
    let power = 10u128.pow(least.ilog10());
    let mut steps = [1, 2, 5, 10].into_iter().filter_map(|factor| power.checked_mul(factor));
    steps.find(|&step| step >= least).unwrap_or(least)
}
