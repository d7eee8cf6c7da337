//! How a pattern repeats.

use serde::{Deserialize, Serialize};

/// A pattern's period, and how far it moves in that time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Motion {
    /// The fewest generations after which the same shape is back.
    pub period: u64,
    /// The columns moved to the right in one period.
    pub dx: i64,
    /// The rows moved down in one period.
    pub dy: i64,
}

/// The kind of line that a spaceship follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// A row or a column.
    Orthogonal,
    /// A diagonal.
    Diagonal,
    /// Any other.
    Oblique,
}

impl Motion {
    /// The speed in lowest terms, such as `c/4`, `2c/5` or `(2,1)c/6`; `None` if it stays put.
    pub fn speed(self) -> Option<String> {
        let Self { period, dx, dy } = self.velocity();
        let (far, near) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let cells = match self.heading()? {
            Heading::Oblique => format!("({far},{near})"),
            _ if far == 1 => String::new(),
            _ => far.to_string(),
        };
        Some(if period == 1 { format!("{cells}c") } else { format!("{cells}c/{period}") })
    }

    /// The kind of line that it follows; `None` if it stays put.
    pub fn heading(self) -> Option<Heading> {
        match (self.dx.abs(), self.dy.abs()) {
            (0, 0) => None,
            (0, _) | (_, 0) => Some(Heading::Orthogonal),
            (dx, dy) if dx == dy => Some(Heading::Diagonal),
            _ => Some(Heading::Oblique),
        }
    }

    pub(super) fn moves(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// Whether `other` is this motion, made one or more times.
    pub(super) fn divides(self, other: Self) -> bool {
        self.velocity() == other.velocity() && other.period.is_multiple_of(self.period)
    }

    /// The motion in lowest terms, which is equal for objects that keep their distance.
    pub(super) fn velocity(self) -> Self {
        let common = gcd(self.period, gcd(self.dx.unsigned_abs(), self.dy.unsigned_abs()));
        let [dx, dy] = [self.dx, self.dy].map(|step| step / common as i64);
        Self { period: self.period / common, dx, dy }
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// When cycles of these lengths are next all at their start, or `u64::MAX` if that is later.
pub(super) fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |all, period| (all / gcd(all, period)).saturating_mul(period))
}

/// When two moving boxes separate, if they overlap now or ever will. Each axis has the least and the
/// most distance gained on the other box at which they overlap, and the gain in one unit of time.
/// The engine's `steps_clear` says when an overlap starts, and takes only whole speeds.
#[inline]
pub(super) fn end_of_overlap(axes: impl IntoIterator<Item = [f64; 3]>) -> Option<f64> {
    let (mut from, mut until) = (0f64, f64::INFINITY);
    for [least, most, gain] in axes {
        if gain != 0.0 {
            from = from.max((least / gain).min(most / gain));
            until = until.min((least / gain).max(most / gain));
        } else if least > 0.0 || most < 0.0 {
            return None;
        }
    }
    (from <= until).then_some(until)
}
