//! Larger than Life and HROT: rules that add up a large neighbourhood.

mod notation;
mod shape;

pub use shape::{MAX_GAUSSIAN_RANGE, Shape};

use super::binary::{Background, Counts, Neighbourhood};
use crate::pattern::set_bits;

pub const MAX_RANGE: u16 = 500;

/// Sums, as spans from a first to a last. They are in order and apart.
pub type Spans = Vec<[i64; 2]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ranged {
    pub range: u16,
    /// With more than two, cells age as in Generations.
    pub states: u16,
    pub shape: Shape,
    /// What a neighbour in each state counts as. If it is empty, only state 1 counts.
    pub state_weights: Vec<u8>,
    births: Spans,
    survivals: Spans,
    /// The M of Larger than Life's notation: whether a cell counts itself. HROT's has none.
    counts_centre: Option<bool>,
    /// The sums of the negative weights and of the positive ones.
    extremes: [i64; 2],
}

/// The sums that make a stored cell alive in one generation.
pub struct Outcome {
    /// For a dead cell and for a live one.
    pub spans: [Spans; 2],
    /// Whether it is all the other sums instead.
    pub is_inverted: bool,
}

impl Ranged {
    /// The rule of range 1 that only counts its neighbours.
    pub fn counting(counts: Counts, neighbourhood: Neighbourhood, states: u16) -> Self {
        let [births, survivals] = [counts.birth, counts.survival]
            .map(|counts| joined(set_bits(counts.into()).map(|count| [count.into(); 2]).collect()));
        let shape = Shape::Named(match neighbourhood {
            Neighbourhood::Moore => 'M',
            Neighbourhood::Hexagonal => 'H',
            Neighbourhood::VonNeumann => 'N',
        });
        let (range, state_weights, counts_centre, extremes) = (1, Vec::new(), None, [0; 2]);
        Self { range, states, shape, state_weights, births, survivals, counts_centre, extremes }
            .measured()
    }

    /// What the neighbour `dx` to the right and `dy` down counts as.
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        let range = i32::from(self.range);
        match (dx, dy) {
            _ if dx.abs().max(dy.abs()) > range => 0,
            (0, 0) if !self.shape.weighs_centre() => (self.counts_centre == Some(true)).into(),
            _ => self.shape.weight(dx, dy, range),
        }
    }

    /// Every offset within the range.
    pub fn offsets(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let range = i32::from(self.range);
        (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)))
    }

    fn measured(self) -> Self {
        let weights = self.offsets().map(|(dx, dy)| i64::from(self.weight(dx, dy)));
        let extremes = weights.fold([0; 2], |[low, high], it| [low + it.min(0), high + it.max(0)]);
        Self { extremes, ..self }
    }

    /// The lowest and highest sum that there can be.
    pub fn sums(&self) -> [i64; 2] {
        let heaviest = self.state_weights.iter().copied().max().unwrap_or(1);
        self.extremes.map(|sum| sum * i64::from(heaviest))
    }

    /// The sum on a board of nothing but state 1.
    fn full_sum(&self) -> i64 {
        let weight = self.state_weights.get(1).copied().unwrap_or(1);
        (self.extremes[0] + self.extremes[1]) * i64::from(weight)
    }

    pub fn background(&self) -> Background {
        let has = |spans: &Spans, sum| spans.iter().any(|span| (span[0]..=span[1]).contains(&sum));
        Background::of(has(&self.births, 0), has(&self.survivals, self.full_sum()))
    }

    /// What becomes of the cells as they are stored, in an even or odd generation.
    pub fn outcome(&self, is_odd: bool) -> Outcome {
        let [now, is_inverted] = self.background().now_and_next(is_odd);
        let mirrored = |spans: &Spans| {
            spans.iter().rev().map(|span| [1, 0].map(|end| self.full_sum() - span[end])).collect()
        };
        let spans = match now {
            true => [mirrored(&self.survivals), mirrored(&self.births)],
            false => [self.births.clone(), self.survivals.clone()],
        };
        Outcome { spans, is_inverted }
    }
}

/// The spans in order, with those that touch made one.
fn joined(mut spans: Spans) -> Spans {
    spans.sort_unstable();
    spans.dedup_by(|later, earlier| {
        let touches = later[0] <= earlier[1] + 1;
        earlier[1] = if touches { earlier[1].max(later[1]) } else { earlier[1] };
        touches
    });
    spans
}
