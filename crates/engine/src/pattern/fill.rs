//! Filling a rectangle with copies of a pattern, or with a symmetric soup.

use super::geometry::{Cell, Rect};
use super::transform::Transform;
use super::tree::Pattern;
use crate::Limit;

const LONGEST_TILED_SIDE: u64 = 16_384;
/// A symmetric soup is made one cell at a time.
const LONGEST_SYMMETRIC_SIDE: u64 = 2048;

impl Pattern {
    /// Copies of the pattern with `gap` cells between them, from the top left of `area`. Only whole
    /// copies are made, unless there is no room for one.
    pub fn tiled(&self, area: Rect, gap: u64) -> Result<Self, Limit> {
        check_side(area, LONGEST_TILED_SIDE)?;
        let Some(tile) = self.bounds() else { return Ok(Self::new()) };
        let first = self.moved_to(area.top_left())?.cropped(area);
        let count = |room: u64, side: u64| ((room + gap) / side.saturating_add(gap)).max(1);
        let pitch = |side: u64| (side.min(LONGEST_TILED_SIDE) + gap) as i64;
        let row = first.repeated(count(area.width(), tile.width()), (pitch(tile.width()), 0))?;
        row.repeated(count(area.height(), tile.height()), (0, pitch(tile.height())))
    }

    /// `count` copies, each `step` beyond the last.
    fn repeated(&self, count: u64, step: (i64, i64)) -> Result<Self, Limit> {
        if count == 1 {
            return Ok(self.clone());
        }
        let (half, rest) = (self.repeated(count.div_ceil(2), step)?, (count / 2) as i64);
        Ok(half.union(&half.translated(rest * step.0, rest * step.1)?))
    }

    /// A soup in `area` that each of `group` leaves as it is, about the middle of `area`. The group
    /// must hold all that its members make together. One that swaps the axes fills a square.
    pub fn symmetric_soup(
        area: Rect,
        density: f64,
        seed: u64,
        group: &[Transform],
    ) -> Result<Self, Limit> {
        if group.iter().all(|&it| it == Transform::Identity) {
            return Self::random(area, density, seed);
        }
        check_side(area, LONGEST_SYMMETRIC_SIDE)?;
        let (mut width, mut height) = (area.width() as i64, area.height() as i64);
        if group.iter().any(|it| it.apply(Cell::new(1, 0)).x == 0) {
            (width, height) = (width.min(height), width.min(height));
        }
        let corner = area.top_left();
        // In half cells from the middle, which may lie between two cells.
        let images = |cell: Cell| {
            let from_middle = Cell::new(2 * cell.x - (width - 1), 2 * cell.y - (height - 1));
            let back = move |Cell { x, y }| Cell::new((x + width - 1) / 2, (y + height - 1) / 2);
            group.iter().map(move |it| back(it.apply(from_middle)))
        };
        let soup = Self::random(Rect::new((0, 0), (width - 1, height - 1)), density, seed)?;
        let deciding = soup.cells().filter(|&cell| images(cell).all(|image| image >= cell));
        let cells = deciding.flat_map(|cell| images(cell).chain([cell]));
        Self::from_cells(cells.map(|Cell { x, y }| (corner.x + x, corner.y + y)))
    }
}

fn check_side(area: Rect, most: u64) -> Result<(), Limit> {
    (area.width().max(area.height()) <= most).then_some(()).ok_or(Limit::FillTooLarge { most })
}
