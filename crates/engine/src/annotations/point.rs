//! Places between cells, and the speeds at which they move.

use serde::{Deserialize, Serialize};

use super::values::is_default;
use crate::Cell;

/// A place on the board, to a hundredth of a cell and as exact at 10^15 as at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    x: i64,
    y: i64,
    /// How far it is to the right of and below the middle of that cell.
    #[serde(default, skip_serializing_if = "is_default")]
    hundredths: (i8, i8),
}

/// Cells a generation, to the right and down.
pub type Velocity = (f64, f64);

impl From<Cell> for Point {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y, hundredths: (0, 0) }
    }
}

impl Point {
    /// The cell that it is in.
    pub fn cell(self) -> Cell {
        Cell::clamped(self.x.into(), self.y.into())
    }

    /// The way from the middle of [`Point::cell`] to it, in cells.
    pub fn fraction(self) -> (f64, f64) {
        (f64::from(self.hundredths.0) / 100.0, f64::from(self.hundredths.1) / 100.0)
    }

    /// The way from the middle of `cell` to it, in hundredths of a cell.
    pub fn hundredths_from(self, cell: Cell) -> (i128, i128) {
        let along = |own: i64, other: i64, part: i8| {
            100 * (i128::from(own) - i128::from(other)) + i128::from(part)
        };
        (along(self.x, cell.x, self.hundredths.0), along(self.y, cell.y, self.hundredths.1))
    }

    /// The way from the middle of `cell` to it, in cells.
    pub fn offset_from(self, cell: Cell) -> (f64, f64) {
        let (x, y) = self.hundredths_from(cell);
        (x as f64 / 100.0, y as f64 / 100.0)
    }

    /// The point that is so many hundredths of a cell away, or the nearest on the board.
    pub fn plus_hundredths(self, (dx, dy): (i128, i128)) -> Self {
        let (x, y) = self.hundredths_from(Cell::default());
        let [x, y] = [(x, dx), (y, dy)].map(|(at, by)| at.saturating_add(by).saturating_add(50));
        let Cell { x: column, y: row } = Cell::clamped(x.div_euclid(100), y.div_euclid(100));
        let part = |at: i128| at.rem_euclid(100) as i8 - 50;
        Self { x: column, y: row, hundredths: (part(x), part(y)) }
    }

    /// Where it is after moving for so many `generations`, which may be negative.
    pub fn carried(self, (dx, dy): Velocity, generations: f64) -> Self {
        let way = |speed: f64| (100.0 * speed * generations).round() as i128;
        self.plus_hundredths((way(dx), way(dy)))
    }

    /// Where it goes in a turn about the cell (0, 0) that takes one step `right` and one `down` to
    /// these cells.
    pub fn turned(self, [right, down]: [Cell; 2]) -> Self {
        let ((x, y), right, down) =
            (self.hundredths_from(Cell::default()), right.wide(), down.wide());
        Self::default().plus_hundredths((x * right.0 + y * down.0, x * right.1 + y * down.1))
    }
}
