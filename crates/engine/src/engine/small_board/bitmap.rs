//! The small board's cells, in strips of 64 columns. A strip is one run of rows, so a window
//! anywhere is read from two slices.

use std::ops::Range;

use super::area::{Area, Point};
use crate::engine::kernel::Vector;
use crate::pattern::set_bits;

/// The cells along each side of the board.
pub(super) const SIDE: usize = 3072;
/// The rows of one strip. The padding keeps neighbours out of each other's cache sets.
const STRIP: usize = SIDE + 88;

/// A bit for each cell of the board.
pub struct Bitmap(Vec<u64>);

impl Bitmap {
    pub(super) fn new() -> Self {
        Self(vec![0; (SIDE / 64 + 1) * STRIP])
    }

    /// The index of a cell's row, and its place there.
    #[inline(always)]
    fn place([x, y]: Point) -> (usize, u32) {
        (x as usize / 64 * STRIP + y as usize, x as u32 % 64)
    }

    pub(super) fn flip(&mut self, cell: Point) {
        let (row, bit) = Self::place(cell);
        self.0[row] ^= 1 << bit;
    }

    /// Empties `area`, and the rest of its rows in the strips that it meets.
    pub(super) fn clear(&mut self, area: Area) {
        strips(area).for_each(|(_, rows, _)| self.0[rows].fill(0));
    }

    /// Fills `window` with rows of 64 cells from `corner`.
    #[inline(always)]
    pub(super) fn load<V: Vector>(&self, corner: Point, window: &mut [V]) {
        let (start, shift) = Self::place(corner);
        let [west, east] =
            [start, start + STRIP].map(|it| &self.0[it..][..window.len() * V::LANES]);
        for (index, vector) in window.iter_mut().enumerate() {
            let at = index * V::LANES;
            *vector = joined(V::load(&west[at..]), V::load(&east[at..]), shift);
        }
    }

    /// Writes the `columns` of some rows from `corner`, and leaves in `rows` the cells that changed.
    /// It returns the rectangle around those.
    #[inline(always)]
    pub(super) fn store<V: Vector>(
        &mut self,
        corner: Point,
        rows: &mut [u64],
        columns: u64,
    ) -> Option<Area> {
        let (start, shift) = Self::place(corner);
        let (west, east) = self.0[start..].split_at_mut(STRIP);
        let (west, east) = (&mut west[..rows.len()], &mut east[..rows.len()]);
        let (mut changed_columns, mut changed_rows) = (V::splat(0), 0);
        for index in 0..rows.len() / V::LANES {
            let at = index * V::LANES;
            let (left, right) = (V::load(&west[at..]), V::load(&east[at..]));
            let changes = (V::load(&rows[at..]) ^ joined(left, right, shift)) & V::splat(columns);
            changes.store(&mut rows[at..]);
            (left ^ changes.shift_up(shift)).store(&mut west[at..]);
            (right ^ changes.shift_down(1).shift_down(63 - shift)).store(&mut east[at..]);
            changed_columns = changed_columns | changes;
            changed_rows |= changes.occupied_lanes() << at;
        }
        let bits = [changed_columns.fold_or(), changed_rows];
        let last = [bits[0].checked_ilog2()? as i32, bits[1].checked_ilog2()? as i32];
        Some(Area(bits.map(|bits| bits.trailing_zeros() as i32), last).moved(corner))
    }

    /// Whether any cell of `area` is alive.
    pub fn is_occupied(&self, area: Area) -> bool {
        strips(area).any(|(_, rows, mask)| self.0[rows].iter().fold(0, |a, b| a | b) & mask != 0)
    }

    /// The number of live cells in `area`.
    pub fn count(&self, area: Area) -> usize {
        let in_strip = |(_, rows, mask): (Point, Range<usize>, u64)| {
            self.0[rows].iter().map(|row| (row & mask).count_ones() as usize).sum::<usize>()
        };
        strips(area).map(in_strip).sum()
    }

    /// Adds the live cells in `area` to a list.
    pub fn collect(&self, area: Area, cells: &mut Vec<Point>) {
        for ([left, top], rows, mask) in strips(area) {
            for (rows, top) in self.0[rows].chunks(64).zip((top..).step_by(64)) {
                // Most rows are empty, and a branch for each would often be mispredicted.
                let occupied = rows.iter().zip(0..).map(|(row, y)| u64::from(row & mask != 0) << y);
                for y in set_bits(occupied.sum()) {
                    let columns = set_bits(rows[y as usize] & mask);
                    columns.for_each(|bit| cells.push([left + bit as i32, top + y as i32]));
                }
            }
        }
    }
}

/// For each strip that `area` meets: its first cell there, the indices of the rows, and their bits.
fn strips(area: Area) -> impl Iterator<Item = (Point, Range<usize>, u64)> {
    let [left, top] = area.0.map(|it| it.max(0));
    let [right, bottom] = area.1.map(|it| it.min(SIDE as i32 - 1));
    let end = if left <= right && top <= bottom { right / 64 + 1 } else { 0 };
    (left / 64..end).map(move |strip| {
        let (first, last) = ((left - 64 * strip).max(0), (right - 64 * strip).min(63));
        let (start, _) = Bitmap::place([64 * strip, top]);
        let rows = start..start + (bottom - top + 1) as usize;
        ([64 * strip, top], rows, u64::MAX << first & u64::MAX >> (63 - last))
    })
}

/// The 64 columns of two strips that start `shift` into the first. No shift may be by 64.
#[inline(always)]
fn joined<V: Vector>(west: V, east: V, shift: u32) -> V {
    west.shift_down(shift) | east.shift_up(1).shift_up(63 - shift)
}
