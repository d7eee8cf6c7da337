//! The shape of the board.

use crate::life::{Cell, Rect};

/// An endless board, a plane with dead edges, or a torus.
///
/// A side of 0 is endless in that direction. A side of n runs from -⌊n/2⌋.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u32,
    height: u32,
    wraps: bool,
}

impl Grid {
    /// No edges at all.
    pub const ENDLESS: Self = Self::plane(0, 0);

    /// A board beyond whose edges every cell stays dead.
    pub const fn plane(width: u32, height: u32) -> Self {
        Self { width, height, wraps: false }
    }

    /// A board whose opposite edges are joined.
    pub const fn torus(width: u32, height: u32) -> Self {
        Self { width, height, wraps: width != 0 || height != 0 }
    }

    /// The number of columns, or 0 if they never end.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows, or 0 if they never end.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Whether opposite edges are joined.
    pub fn wraps(self) -> bool {
        self.wraps
    }

    /// Whether there is any edge.
    pub fn is_bounded(self) -> bool {
        self != Self::ENDLESS
    }

    /// The cells that can be alive.
    pub fn area(self) -> Rect {
        let span = |side: u32| match i64::from(side) {
            0 => (-Cell::LIMIT, Cell::LIMIT),
            side => (-(side / 2), side - side / 2 - 1),
        };
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        Rect::new((left, top), (right, bottom))
    }

    /// The cell of the grid that stands at `cell`: itself, the one across a torus's seam, or
    /// none beyond a plane's edge.
    #[doc(hidden)]
    pub fn resolve(self, cell: Cell) -> Option<Cell> {
        let wrap = |value: i64, side: u32| match i64::from(side) {
            side if side > 0 && self.wraps => (value.rem_euclid(side) + side / 2) % side - side / 2,
            _ => value,
        };
        Some(Cell::new(wrap(cell.x, self.width), wrap(cell.y, self.height)))
            .filter(|&cell| self.area().contains(cell))
    }
}
