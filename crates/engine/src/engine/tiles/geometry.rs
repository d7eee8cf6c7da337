//! A tile's size and position, and how far one visit can advance it.

use crate::pattern::node::LEAF_SIDE;
use crate::{Cell, Rect};

/// The side of a tile, in cells.
pub const SIDE: usize = 48;
/// The cells that a window adds on each side.
pub const MARGIN: usize = 8;
/// The bits of a window's row that belong to the tile.
pub const INNER: u64 = ((1 << SIDE) - 1) << MARGIN;

/// One side of a tile. Cells lie where they do in its window: x is bit `MARGIN + x` of row y.
#[repr(align(64))]
#[derive(Clone, PartialEq)]
pub struct Rows(pub [u64; SIDE]);

impl Rows {
    pub const EMPTY: Self = Self([0; SIDE]);
}

/// A position counted in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub x: i64,
    pub y: i64,
}

impl Place {
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x.div_euclid(SIDE as i64), y: cell.y.div_euclid(SIDE as i64) }
    }

    /// The places that reach into `area`.
    pub fn within(area: Rect) -> impl Iterator<Item = Self> {
        let (min, max) = (Self::of(area.top_left()), Self::of(area.bottom_right()));
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Self { x, y }))
    }

    /// The top-left cell, which may lie just beyond the coordinate limit.
    pub fn corner(self) -> Cell {
        Cell::new(self.x * SIDE as i64, self.y * SIDE as i64)
    }

    pub fn area(self) -> Rect {
        let corner = self.corner();
        Rect::new(corner, (corner.x + SIDE as i64 - 1, corner.y + SIDE as i64 - 1))
    }

    pub fn towards(self, direction: usize) -> Self {
        Self { x: self.x + (direction % 3) as i64 - 1, y: self.y + (direction / 3) as i64 - 1 }
    }
}

/// The cells of the leaf at `corner`.
pub fn leaf_area(corner: Cell) -> Rect {
    Rect::new(corner, (corner.x + LEAF_SIDE as i64 - 1, corner.y + LEAF_SIDE as i64 - 1))
}

/// How far a pass moves the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    Long,
    Short,
}

impl Stride {
    pub fn generations(self) -> u128 {
        match self {
            Self::Long => MARGIN as u128,
            Self::Short => 1,
        }
    }

    /// What a visit costs.
    pub fn effort(self) -> f64 {
        match self {
            Self::Long => 300.0,
            Self::Short => 120.0,
        }
    }
}
