//! Rectangles that may reach past the coordinate limit, and how a grid's edges cut them up.

use crate::{Cell, Grid, Rect};

/// Windows and patches are a whole number of strips of this many columns wide.
pub const STRIP: usize = 64;

/// The cells from `start` up to `end`, on each axis.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Area {
    pub start: [i64; 2],
    pub end: [i64; 2],
}

impl Area {
    pub fn of(rect: Rect) -> Self {
        let (first, last) = (rect.top_left(), rect.bottom_right());
        Self { start: [first.x, first.y], end: [last.x + 1, last.y + 1] }
    }

    /// The part that is within the coordinate limit.
    pub fn rect(self) -> Rect {
        Rect::new((self.start[0], self.start[1]), (self.end[0] - 1, self.end[1] - 1))
    }

    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.start[axis]) as usize)
    }

    pub fn cells(self) -> usize {
        self.size().iter().product()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    pub fn grown(self, margins: [usize; 2]) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis] - margins[axis] as i64),
            end: [0, 1].map(|axis| self.end[axis] + margins[axis] as i64),
        }
    }

    /// The same rows, widened to whole strips.
    pub fn strips(self) -> Self {
        let (low, Self { start, end }) = (STRIP as i64 - 1, self);
        Self { start: [start[0] & !low, start[1]], end: [(end[0] + low) & !low, end[1]] }
    }

    /// Its cells that are in the ring round `inner`.
    pub fn ring_round(self, inner: Self) -> impl Iterator<Item = Cell> {
        let ring = inner.grown([1; 2]);
        let along = move |axis: usize| {
            let across = 1 - axis;
            let lines = [ring.start[across], inner.end[across]].into_iter();
            let span = self.start[axis].max(ring.start[axis])..self.end[axis].min(ring.end[axis]);
            (lines.filter(move |line| (self.start[across]..self.end[across]).contains(line)))
                .flat_map(move |line| span.clone().map(move |at| (at, line)))
        };
        along(0).chain(along(1).map(|(y, x)| (x, y))).map(Cell::from)
    }
}

/// One direction of a grid that is cut into tiles of 2^`level` cells. Unlike that of bit tiles, it
/// cuts any span, and an endless one runs past the coordinate limit.
#[derive(Clone, Copy)]
pub struct Axis {
    start: i64,
    end: i64,
    wraps: bool,
    level: u32,
}

/// A run of cells that lie side by side in one tile.
#[derive(Clone, Copy)]
pub struct Piece {
    /// Where it starts on the grid, and in the span that it is cut from.
    pub start: i64,
    pub offset: usize,
    pub length: usize,
}

impl Axis {
    /// Both directions. A twisted grid is taken for a plane.
    pub fn both(grid: Grid, level: u32) -> [Self; 2] {
        let (area, sides) = (Area::of(grid.area()), [grid.width(), grid.height()]);
        [0, 1].map(|axis| match sides[axis] {
            0 => Self { start: i64::MIN, end: i64::MAX, wraps: false, level },
            _ => {
                Self { start: area.start[axis], end: area.end[axis], wraps: grid.is_torus(), level }
            }
        })
    }

    /// The pieces of the grid that stand from `start` up to `end`.
    pub fn pieces(self, start: i64, end: i64) -> impl Iterator<Item = Piece> + Clone {
        let (mut at, end) = match self.wraps {
            true => (start, end),
            false => (start.max(self.start), end.min(self.end)),
        };
        std::iter::from_fn(move || {
            let source = match at {
                _ if at >= end => return None,
                _ if (self.start..self.end).contains(&at) => at,
                _ => self.start + (at - self.start).rem_euclid(self.end - self.start),
            };
            let tile_end = (source | ((1 << self.level) - 1)) + 1;
            let length = (tile_end.min(self.end) - source).min(end - at);
            let offset = (at - start) as usize;
            at += length;
            Some(Piece { start: source, offset, length: length as usize })
        })
    }
}

/// The strips of an area with a margin round them, row by row.
pub struct Window<'a> {
    pub cells: &'a [u8],
    pub width: usize,
    pub margins: [usize; 2],
}

impl Window<'_> {
    /// Where the cell in this column and row of the patch is.
    #[inline(always)]
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y + self.margins[1]) * self.width + x + self.margins[0]
    }
}
