//! Cells and rectangles.

use serde::{Deserialize, Serialize};

use crate::Limit;

/// A place on the board. x grows to the right and y grows down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Cell {
    /// No live cell is further than this from 0 on either axis.
    pub const LIMIT: i64 = 1 << 62;

    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

// Arithmetic that may pass the coordinate limit.
#[doc(hidden)]
impl Cell {
    /// The cell at wide coordinates, if they are on the board.
    pub fn checked(x: i128, y: i128) -> Result<Self, Limit> {
        let cell = Self::clamped(x, y);
        (cell.wide() == (x, y)).then_some(cell).ok_or(Limit::Coordinates)
    }

    /// The cell on the board that is nearest to wide coordinates.
    pub fn clamped(x: i128, y: i128) -> Self {
        let clamp = |value: i128| value.clamp((-Self::LIMIT).into(), Self::LIMIT.into()) as i64;
        Self::new(clamp(x), clamp(y))
    }

    /// The coordinates, wide enough for any sum or difference.
    pub fn wide(self) -> (i128, i128) {
        (self.x.into(), self.y.into())
    }
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

/// A rectangle of at least one cell, within the coordinate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Corners")]
pub struct Rect {
    min: Cell,
    max: Cell,
}

/// A rectangle as it is read, when its corners may be anywhere.
#[derive(Deserialize)]
#[serde(rename = "Rect")]
struct Corners {
    min: Cell,
    max: Cell,
}

impl From<Corners> for Rect {
    fn from(Corners { min, max }: Corners) -> Self {
        Self::new(min, max)
    }
}

impl Rect {
    /// Every cell that can be alive.
    pub const EVERYWHERE: Self = Self {
        min: Cell::new(-Cell::LIMIT, -Cell::LIMIT),
        max: Cell::new(Cell::LIMIT, Cell::LIMIT),
    };

    /// The rectangle with these two opposite corner cells, moved onto the board if they are off it.
    pub fn new(a: impl Into<Cell>, b: impl Into<Cell>) -> Self {
        let ((ax, ay), (bx, by)) = (a.into().wide(), b.into().wide());
        Self {
            min: Cell::clamped(ax.min(bx), ay.min(by)),
            max: Cell::clamped(ax.max(bx), ay.max(by)),
        }
    }

    /// The top-left cell.
    pub fn top_left(self) -> Cell {
        self.min
    }

    /// The bottom-right cell, which is inside the rectangle.
    pub fn bottom_right(self) -> Cell {
        self.max
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x) + 1
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y) + 1
    }

    /// The number of cells.
    pub fn area(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    /// The middle cell, or the one to the right of and below the middle.
    pub fn centre(self) -> Cell {
        Cell::new(self.min.x + (self.width() / 2) as i64, self.min.y + (self.height() / 2) as i64)
    }

    /// Whether `cell` is inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The cells that are in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// The rectangle with `margin` more cells on each side, as far as the board allows.
    pub fn grown(self, margin: u64) -> Self {
        let ((left, top), (right, bottom)) = (self.min.wide(), self.max.wide());
        let margin = i128::from(margin);
        Self {
            min: Cell::clamped(left - margin, top - margin),
            max: Cell::clamped(right + margin, bottom + margin),
        }
    }
}
