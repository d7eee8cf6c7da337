//! Rectangles on the small board, whose coordinates need no check for overflow.

use crate::engine::approach::steps_clear;

/// A column and a row.
pub type Point = [i32; 2];

/// The first and the last cell of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(pub Point, pub Point);

impl Area {
    /// The smallest that holds `cells`.
    #[inline]
    pub fn around(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(|cell| Self(cell, cell)).reduce(Self::union)
    }

    /// The smallest that holds both.
    #[inline]
    pub fn union(self, Self(c, d): Self) -> Self {
        let Self(a, b) = self;
        Self([a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])])
    }

    /// With `margin` more cells on each side.
    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        Self(self.0.map(|it| it - margin), self.1.map(|it| it + margin))
    }

    /// Moved right and down.
    #[inline]
    pub fn moved(self, [dx, dy]: Point) -> Self {
        Self([self.0[0] + dx, self.0[1] + dy], [self.1[0] + dx, self.1[1] + dy])
    }

    /// Whether the two share a cell.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.0[axis] <= other.1[axis] && other.0[axis] <= self.1[axis])
    }

    /// Whether it is ever within `clearance` of `other`, as it moves by `velocity` relative to that.
    #[inline]
    pub fn will_near(self, other: Self, velocity: Point, clearance: i32) -> bool {
        let corners = [self, other].map(|area| [area.0, area.1].map(|cell| cell.map(i64::from)));
        steps_clear(corners, velocity.map(i64::from), 0, clearance.into()).is_some()
    }

    /// The greater of its width and height.
    #[inline]
    pub fn longer_side(self) -> i32 {
        (self.1[0] - self.0[0]).max(self.1[1] - self.0[1]) + 1
    }

    /// It, cut across its longer side.
    pub(super) fn halves(self) -> [Self; 2] {
        let axis = usize::from(self.1[1] - self.0[1] > self.1[0] - self.0[0]);
        let (middle, [mut first, mut second]) = ((self.0[axis] + self.1[axis]) >> 1, [self; 2]);
        (first.1[axis], second.0[axis]) = (middle, middle + 1);
        [first, second]
    }
}
