//! When a signal has to reach an input.

use super::board::Circuit;
use super::legs::{End, Leg};
use super::prediction::Prediction;

/// The delays that will do: `delay`, and those that differ from it by a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Timing {
    pub delay: i64,
    pub step: i64,
}

impl Timing {
    pub const ANY: Self = Self { delay: 0, step: 1 };

    pub fn exactly(delay: i64) -> Self {
        Self { delay, step: 0 }
    }

    /// Those from `least` on.
    pub fn from(self, least: i64) -> impl Iterator<Item = i64> + Clone {
        let first = match self.step {
            0 => Some(self.delay).filter(|&it| it >= least),
            step => Some(least + (self.delay - least).rem_euclid(step)),
        };
        std::iter::successors(first, move |it| (self.step > 0).then_some(it + self.step))
    }
}

impl Circuit {
    /// How long `leg` may take to reach this input of this part: in step with a signal that comes to
    /// another input, or else with the part's phase.
    pub(super) fn timing(
        &self,
        prediction: &Prediction,
        leg: &Leg,
        part: usize,
        input: usize,
    ) -> Timing {
        let (placed, Some(start)) = (&self.parts[part], leg.start) else { return Timing::ANY };
        let offset = |input: usize| i64::from(placed.design.inputs[input].time);
        let others = (0..placed.design.inputs.len()).filter(|&other| other != input);
        let mut zeros = others.filter_map(|other| {
            let leg = prediction.leg_to(part, other)?;
            Some(leg.start? + leg.duration - offset(other))
        });
        let (zero, step) = match zeros.next() {
            Some(zero) => (zero, self.beat()),
            None => (-i64::from(placed.phase), placed.design.period.into()),
        };
        Timing { delay: zero + offset(input) - start, step }
    }
}

impl Prediction {
    /// Whether what leaves the part `from` can come to the part `to`.
    pub(super) fn leads(&self, from: usize, to: usize) -> bool {
        let (mut reached, mut next) = (vec![from], 0);
        while let Some(&part) = reached.get(next) {
            for leg in self.legs.iter().filter(|leg| leg.from == Some(part)) {
                if let End::Input(part, _) = leg.end
                    && !reached.contains(&part)
                {
                    reached.push(part);
                }
            }
            next += 1;
        }
        reached.contains(&to)
    }
}
