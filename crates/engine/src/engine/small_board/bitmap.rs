//! The small board's cells. Each column of tiles is one run of rows, so a window is three slices.

use bytemuck::{Pod, Zeroable};

use crate::engine::approach::steps_clear;
use crate::engine::kernel::Vector;
use crate::pattern::set_bits;

pub(super) const SIDE: usize = 48;
pub(super) const MARGIN: usize = 8;
/// The tiles along each side of the board. The outermost stay empty.
pub(super) const TILES: usize = 64;
/// The rows of one column of tiles. The padding keeps neighbours out of each other's cache sets.
const COLUMN: usize = TILES * SIDE + 88;
/// The bits of a row that are the tile's own.
pub(super) const OWN: u64 = ((1 << SIDE) - 1) << MARGIN;

/// A column and a row.
pub type Point = [i32; 2];

/// The first and the last cell of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(pub Point, pub Point);

impl Area {
    /// The smallest that holds `cells`.
    pub fn around(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(|cell| Self(cell, cell)).reduce(|Self(a, b), Self(c, d)| {
            Self([a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])])
        })
    }

    /// With `margin` more cells on each side.
    pub fn grown(self, margin: i32) -> Self {
        Self(self.0.map(|it| it - margin), self.1.map(|it| it + margin))
    }

    /// Moved right and down.
    pub fn moved(self, [dx, dy]: Point) -> Self {
        Self([self.0[0] + dx, self.0[1] + dy], [self.1[0] + dx, self.1[1] + dy])
    }

    /// Whether the two share a cell.
    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.0[axis] <= other.1[axis] && other.0[axis] <= self.1[axis])
    }

    /// Whether it is ever within `clearance` of `other`, as it moves by `velocity` relative to that.
    pub fn will_near(self, other: Self, velocity: Point, clearance: i32) -> bool {
        let corners = [self, other].map(|area| [area.0, area.1].map(|cell| cell.map(i64::from)));
        steps_clear(corners, velocity.map(i64::from), 0, clearance.into()).is_some()
    }

    /// The greater of its width and height.
    pub fn longer_side(self) -> i32 {
        (self.1[0] - self.0[0]).max(self.1[1] - self.0[1]) + 1
    }

    /// The part that is on the board, as the first and last column and row.
    pub(super) fn clipped(self) -> Option<[usize; 4]> {
        let [left, top] = self.0.map(|it| it.max(0));
        let [right, bottom] = self.1.map(|it| it.min((TILES * SIDE) as i32 - 1));
        (left <= right && top <= bottom).then(|| [left, right, top, bottom].map(|it| it as usize))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; 8]);

/// A bit for each cell of the board.
pub struct Bitmap(Vec<CacheLine>);

impl Bitmap {
    pub(super) fn new() -> Self {
        Self(vec![CacheLine::zeroed(); TILES * COLUMN / 8])
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    pub(super) fn tile(&self, tile: Tile) -> &[u64] {
        &self.rows()[tile.start()..][..SIDE]
    }

    pub(super) fn tile_mut(&mut self, tile: Tile) -> &mut [u64] {
        &mut self.rows_mut()[tile.start()..][..SIDE]
    }

    /// The index of a cell's row, and its bit.
    fn place([x, y]: Point) -> (usize, u64) {
        let (x, y) = (x as usize, y as usize);
        (x / SIDE * COLUMN + y, 1 << (x % SIDE + MARGIN))
    }

    /// Turns `cell` on or off.
    pub fn flip(&mut self, cell: Point) {
        let (row, bit) = Self::place(cell);
        self.rows_mut()[row] ^= bit;
    }

    /// For each column of tiles that `area` meets: its first cell there, the rows, and their bits.
    fn strips(&self, area: Area) -> impl Iterator<Item = (Point, &[u64], u64)> {
        area.clipped().into_iter().flat_map(move |[left, right, top, bottom]| {
            (left / SIDE..=right / SIDE).map(move |column| {
                let first = left.saturating_sub(column * SIDE);
                let last = (right - column * SIDE).min(SIDE - 1);
                let mask = ((2 << last) - (1 << first)) << MARGIN;
                let corner = [(column * SIDE) as i32 - MARGIN as i32, top as i32];
                (corner, &self.rows()[column * COLUMN..][top..=bottom], mask)
            })
        })
    }

    /// Whether any cell of `area` is alive.
    pub fn is_occupied(&self, area: Area) -> bool {
        self.strips(area)
            .any(|(_, rows, mask)| rows.iter().fold(0, |all, row| all | row) & mask != 0)
    }

    /// The number of live cells in `area`.
    pub fn count(&self, area: Area) -> usize {
        let in_strip = |(_, rows, mask): (Point, &[u64], u64)| {
            rows.iter().map(|row| (row & mask).count_ones() as usize).sum::<usize>()
        };
        self.strips(area).map(in_strip).sum()
    }

    /// Adds the live cells in `area` to a list.
    pub fn collect(&self, area: Area, cells: &mut Vec<Point>) {
        for ([left, top], rows, mask) in self.strips(area) {
            for (rows, top) in rows.chunks(64).zip((top..).step_by(64)) {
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

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub column: usize,
    pub row: usize,
}

impl Tile {
    #[inline(always)]
    pub(super) fn start(self) -> usize {
        self.column * COLUMN + self.row * SIDE
    }

    pub(super) fn corner(self) -> Point {
        [self.column, self.row].map(|it| (it * SIDE) as i32)
    }
}

#[inline(always)]
pub(super) fn load_window<V: Vector>(rows: &[u64], tile: Tile, window: &mut V::Window) {
    let start = tile.start() - MARGIN;
    let (west, own) = (&rows[start - COLUMN..][..64], &rows[start..][..64]);
    let east = &rows[start + COLUMN..][..64];
    for (index, vector) in window.as_mut().iter_mut().enumerate() {
        let at = index * V::LANES;
        *vector = V::load(&west[at..]).shift_down(SIDE as u32)
            | V::load(&own[at..])
            | V::load(&east[at..]).shift_up(SIDE as u32);
    }
}
