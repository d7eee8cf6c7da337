//! The edges of the grid: a plane's walls, a torus's seams, and the coordinate limit.
//!
//! Tiles keep to multiples of 48 on any grid, so an edge may cut one anywhere, and a small torus
//! may wrap many times within one window. A tile near an edge has its window put together from
//! *pieces*: along each axis, the runs of cells that lie side by side in one tile.

use super::geometry::{INNER, MARGIN, Place, SIDE};
use crate::Grid;

#[derive(Clone, Copy)]
pub struct Edges {
    pub grid: Grid,
    axes: [Axis; 2],
}

/// Unlike that of byte tiles, it cuts at multiples of 48, and ends at the coordinate limit.
#[derive(Clone, Copy)]
struct Axis {
    /// The first cell, and the one after the last.
    start: i64,
    end: i64,
    bounded: bool,
    wraps: bool,
}

#[derive(Clone, Copy)]
pub struct Piece {
    /// The place of the tile that it comes from, and where it starts there.
    pub place: i64,
    pub from: usize,
    /// Where it starts in the window.
    pub to: usize,
    pub length: usize,
}

/// A rectangle of a window, as one bit for each of its columns and rows.
#[derive(Clone, Copy)]
pub struct Mask([u64; 2]);

impl Mask {
    /// Clears the cells outside the rectangle, and returns whether there were any.
    pub fn trim(self, window: &mut [u64; 64]) -> bool {
        let Self([columns, rows]) = self;
        let mut outside = 0;
        for (y, row) in window.iter_mut().enumerate() {
            let kept = columns & (rows >> y & 1).wrapping_neg();
            outside |= *row & !kept;
            *row &= kept;
        }
        outside != 0
    }
}

impl Edges {
    pub fn new(grid: Grid) -> Self {
        let (min, max) = (grid.area().top_left(), grid.area().bottom_right());
        let axis = |start, last, side| Axis {
            start,
            end: last + 1,
            bounded: side > 0,
            wraps: side > 0 && grid.wraps(),
        };
        Self { grid, axes: [axis(min.x, max.x, grid.width()), axis(min.y, max.y, grid.height())] }
    }

    /// Whether the window at `place` reaches past an edge.
    pub fn are_near(&self, place: Place) -> bool {
        self.axes[0].inside(place.x) & self.axes[1].inside(place.y) != !0
    }

    /// Clears all of a window but the tile's own cells on the board, and returns whether any of the
    /// tile's were off it.
    pub fn keep_tile(&self, place: Place, window: &mut [u64; 64]) -> bool {
        Mask([INNER; 2]).trim(window);
        Mask([self.axes[0].inside(place.x), self.axes[1].inside(place.y)]).trim(window)
    }

    /// The part of the window at `place` that is on the grid, ignoring the coordinate limit.
    pub fn walls(&self, place: Place) -> Mask {
        let inside = |axis: Axis, place| if axis.bounded { axis.inside(place) } else { !0 };
        Mask([inside(self.axes[0], place.x), inside(self.axes[1], place.y)])
    }

    /// The places that the window at `place` overlaps, which are also those whose windows overlap
    /// it.
    pub fn around(self, place: Place) -> impl Iterator<Item = Place> {
        self.pieces(place).map(|[column, row]| Place { x: column.place, y: row.place })
    }

    /// The rectangles that make up the window at `place`, each as its columns and its rows.
    pub fn pieces(self, place: Place) -> impl Iterator<Item = [Piece; 2]> {
        let columns = self.axes[0].pieces(place.x);
        let rows = self.axes[1].pieces(place.y);
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }
}

impl Axis {
    fn window_start(place: i64) -> i64 {
        place * SIDE as i64 - MARGIN as i64
    }

    /// One bit for each of a window's cells that is on the board.
    fn inside(self, place: i64) -> u64 {
        let before =
            |cell: i64| 1u128 << cell.saturating_sub(Self::window_start(place)).clamp(0, 64);
        (before(self.end) - before(self.start)) as u64
    }

    /// The tile's own cells that are on the board, and a margin on each side of those.
    fn pieces(self, place: i64) -> impl Iterator<Item = Piece> + Clone {
        let (side, margin) = (SIDE as i64, MARGIN as i64);
        let mut cell = (place * side).max(self.start) - margin;
        let mut end = ((place + 1) * side).min(self.end) + margin;
        if !self.wraps {
            (cell, end) = (cell.max(self.start), end.min(self.end));
        }
        std::iter::from_fn(move || {
            let source = match cell {
                _ if cell >= end => return None,
                _ if (self.start..self.end).contains(&cell) => cell,
                _ => self.start + (cell - self.start).rem_euclid(self.end - self.start),
            };
            let from = source.rem_euclid(side);
            let length = (side - from).min(end - cell).min(self.end.saturating_sub(source));
            let to = (cell - Self::window_start(place)) as usize;
            cell += length;
            Some(Piece {
                place: source.div_euclid(side),
                from: from as usize,
                to,
                length: length as usize,
            })
        })
    }
}
