//! A board of fixed size, for running one small pattern after another.
//!
//! It steps as the tile engine does: a tile of 48 × 48 cells and a margin of 8 make a window, which
//! gives the tile 8 generations on, and a tile sleeps while its window repeats. But every tile has
//! a fixed place in one array, so there is nothing to look up, link or allocate.
//!
//! A pass reads the front and writes the back, and then they swap. A tile that changed is visited
//! again, so a sleeping tile is the same on both sides.

use std::hash::Hasher;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHasher;

use super::kernel::{Kernel, Logic, Task, Vector};
use crate::life::Rule;
use crate::life::pattern::set_bits;

/// The generations in a pass.
pub const STRIDE: u32 = 8;
const SIDE: usize = 48;
const MARGIN: usize = 8;
/// The tiles along each side of the board. The outermost stay empty.
const TILES: usize = 64;
/// The rows of one column of tiles. The padding keeps neighbours out of each other's cache sets.
const COLUMN: usize = TILES * SIDE + 88;
/// The bits of a row that are the tile's own.
const OWN: u64 = ((1 << SIDE) - 1) << MARGIN;

/// A column and a row.
pub type Point = [i32; 2];

/// The first and the last cell of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(pub Point, pub Point);

impl Area {
    pub fn around(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(|cell| Self(cell, cell)).reduce(|Self(a, b), Self(c, d)| {
            Self([a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])])
        })
    }

    pub fn grown(self, margin: i32) -> Self {
        Self(self.0.map(|it| it - margin), self.1.map(|it| it + margin))
    }

    pub fn moved(self, [dx, dy]: Point) -> Self {
        Self([self.0[0] + dx, self.0[1] + dy], [self.1[0] + dx, self.1[1] + dy])
    }

    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.0[axis] <= other.1[axis] && other.0[axis] <= self.1[axis])
    }

    pub fn longer_side(self) -> i32 {
        (self.1[0] - self.0[0]).max(self.1[1] - self.0[1]) + 1
    }

    /// The part that is on the board, as the first and last column and row.
    fn clipped(self) -> Option<[usize; 4]> {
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
    fn new() -> Self {
        Self(vec![CacheLine::zeroed(); TILES * COLUMN / 8])
    }

    #[inline(always)]
    fn rows(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    fn rows_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    fn tile(&self, tile: Tile) -> &[u64] {
        &self.rows()[tile.start()..][..SIDE]
    }

    fn tile_mut(&mut self, tile: Tile) -> &mut [u64] {
        &mut self.rows_mut()[tile.start()..][..SIDE]
    }

    fn window(&self, tile: Tile) -> [u64; 64] {
        let mut window = [0; 64];
        load_window::<u64>(self.rows(), tile, &mut window);
        window
    }

    /// The index of a cell's row, and its bit.
    fn place([x, y]: Point) -> (usize, u64) {
        let (x, y) = (x as usize, y as usize);
        (x / SIDE * COLUMN + y, 1 << (x % SIDE + MARGIN))
    }

    pub fn contains(&self, cell: Point) -> bool {
        let (row, bit) = Self::place(cell);
        self.rows()[row] & bit != 0
    }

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

    pub fn is_occupied(&self, area: Area) -> bool {
        self.strips(area)
            .any(|(_, rows, mask)| rows.iter().fold(0, |all, row| all | row) & mask != 0)
    }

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
struct Tile {
    column: usize,
    row: usize,
}

impl Tile {
    #[inline(always)]
    fn start(self) -> usize {
        self.column * COLUMN + self.row * SIDE
    }

    fn corner(self) -> Point {
        [self.column, self.row].map(|it| (it * SIDE) as i32)
    }
}

/// A bit for each tile, and one for each row that has any.
#[derive(Clone, Copy)]
struct TileSet {
    rows: [u64; TILES],
    occupied: u64,
}

impl TileSet {
    const EMPTY: Self = Self { rows: [0; TILES], occupied: 0 };

    #[inline(always)]
    fn add(&mut self, row: usize, columns: u64) {
        self.rows[row] |= columns;
        self.occupied |= u64::from(columns != 0) << row;
    }

    fn tiles(&self) -> impl Iterator<Item = Tile> {
        set_bits(self.occupied).map(|row| row as usize).flat_map(|row| {
            set_bits(self.rows[row]).map(move |column| Tile { column: column as usize, row })
        })
    }
}

/// A two-state rule of range 1 on a board of about 3,000 × 3,000 cells.
pub struct SmallBoard {
    kernel: Kernel,
    front: Bitmap,
    back: Bitmap,
    /// The cells that were alive at any time that was traced.
    envelope: Bitmap,
    /// The tiles to visit, and an empty set for those of the pass after.
    awake: [TileSet; 2],
    turn: usize,
    /// The tiles that have been visited or edited. No other holds anything.
    used: TileSet,
}

impl SmallBoard {
    /// An empty board, if it can run this rule.
    pub fn new(rule: &Rule) -> Option<Self> {
        (rule.as_plain().is_some() && !rule.grid().is_bounded()).then(|| Self {
            kernel: Kernel::new(rule),
            front: Bitmap::new(),
            back: Bitmap::new(),
            envelope: Bitmap::new(),
            awake: [TileSet::EMPTY; 2],
            turn: 0,
            used: TileSet::EMPTY,
        })
    }

    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub fn cells(&self) -> &Bitmap {
        &self.front
    }

    /// The cells, and those that `trace` has seen, which the caller may erase.
    pub fn with_envelope(&mut self) -> (&Bitmap, &mut Bitmap) {
        (&self.front, &mut self.envelope)
    }

    fn clear(&mut self) {
        for tile in self.used.tiles() {
            for bitmap in [&mut self.front, &mut self.back, &mut self.envelope] {
                bitmap.tile_mut(tile).fill(0);
            }
        }
        (self.awake[self.turn], self.used) = (TileSet::EMPTY, TileSet::EMPTY);
    }

    /// Makes these 32 × 32 cells the only ones, in the middle of a tile.
    pub fn start(&mut self, rows: &[u32; 32]) {
        self.clear();
        let tile = Tile { column: TILES / 2, row: TILES / 2 };
        let inset = (SIDE - 32) / 2;
        for (row, &cells) in self.front.tile_mut(tile)[inset..].iter_mut().zip(rows) {
            *row = u64::from(cells) << (MARGIN + inset);
        }
        // They are a margin away from every other tile.
        self.awake[self.turn].add(tile.row, 1 << tile.column);
        self.used.add(tile.row, 1 << tile.column);
    }

    /// Turns cells on or off. It fails if they are too near the edge.
    pub fn flip(&mut self, cells: impl Iterator<Item = Point> + Clone) -> Option<()> {
        let Some(area) = Area::around(cells.clone()) else { return Some(()) };
        let tiles = area.grown(MARGIN as i32).clipped()?.map(|it| it / SIDE);
        if tiles.iter().any(|&it| it == 0 || it == TILES - 1) {
            return None;
        }
        let [left, right, top, bottom] = tiles;
        for row in top..=bottom {
            self.awake[self.turn].add(row, (2 << right) - (1 << left));
            self.used.add(row, (2 << right) - (1 << left));
        }
        cells.for_each(|cell| self.front.flip(cell));
        Some(())
    }

    /// Whether the next pass will change nothing.
    pub fn is_asleep(&self) -> bool {
        self.awake[self.turn].occupied == 0
    }

    /// The rectangle outside which no cell has been alive.
    pub fn used_area(&self) -> Option<Area> {
        let rows = self.used.occupied;
        let columns = set_bits(rows).fold(0, |all, row| all | self.used.rows[row as usize]);
        let first = [columns, rows].map(|bits| bits.trailing_zeros() as i32 * SIDE as i32);
        let last = [columns, rows].map(|bits| (64 - bits.leading_zeros() as i32) * SIDE as i32 - 1);
        (rows != 0).then_some(Area(first, last))
    }

    /// Moves on by [`STRIDE`] generations, and counts the tiles visited. It fails once the pattern
    /// is near the edge, and then it must start afresh.
    pub fn pass(&mut self) -> Option<usize> {
        let [even, odd] = &mut self.awake;
        let (awake, next) = if self.turn == 0 { (even, odd) } else { (odd, even) };
        let (front, back) = (self.front.rows(), self.back.rows_mut());
        let pass = Pass { front, back, awake, next, used: &mut self.used };
        let (visits, columns) = self.kernel.run(pass);
        std::mem::swap(&mut self.front, &mut self.back);
        self.turn ^= 1;
        const EDGES: u64 = 1 | 1 << (TILES - 1);
        ((columns | self.awake[self.turn].occupied) & EDGES == 0).then_some(visits)
    }

    /// Lists, for each tile in which the last pass made from 1 to `most` cells come alive, the
    /// rectangle around them. It returns a hash of the tiles that are awake.
    pub fn survey(&self, most: u32, areas: &mut Vec<Area>) -> u64 {
        self.kernel.vectorise(
            #[inline(always)]
            || {
                let mut hash = FxHasher::default();
                for tile in self.awake[self.turn].tiles() {
                    let (now, before) = (self.front.tile(tile), self.back.tile(tile));
                    let (mut columns, mut rows, mut sum) = (0, 0u64, 0u64);
                    for y in 0..SIDE {
                        let born = now[y] & !before[y];
                        columns |= born;
                        rows |= u64::from(born != 0) << y;
                        sum = sum.wrapping_add(now[y].rotate_left(5 * y as u32));
                    }
                    hash.write_u64(sum);
                    hash.write_usize(tile.start());
                    let born = now.iter().zip(before).map(|(now, before)| now & !before);
                    if (1..=most).contains(&rows.count_ones())
                        && born.map(u64::count_ones).sum::<u32>() <= most
                    {
                        let bits = [columns >> MARGIN, rows];
                        let first = bits.map(|bits| bits.trailing_zeros() as i32);
                        let last = bits.map(|bits| bits.ilog2() as i32);
                        areas.push(Area(first, last).moved(tile.corner()));
                    }
                }
                hash.finish()
            },
        )
    }

    /// Adds the next `generations`, up to a stride, to the envelope without moving on. It says
    /// whether the board is then as it is now.
    pub fn trace(&mut self, generations: u32) -> bool {
        let mut is_back = true;
        for tile in self.used.tiles() {
            let mut window = self.front.window(tile);
            if window.iter().fold(0, |all, row| all | row) == 0 {
                continue;
            }
            for _ in 0..generations {
                let envelope = self.envelope.tile_mut(tile).iter_mut();
                envelope.zip(&window[MARGIN..]).for_each(|(seen, row)| *seen |= row & OWN);
                self.kernel.step_window(&mut window, 1);
            }
            let rows = self.front.tile(tile).iter().zip(&window[MARGIN..]);
            is_back &= rows.fold(0, |all, (before, after)| all | (before ^ (after & OWN))) == 0;
        }
        is_back
    }

    /// Lists the live cells, tile by tile.
    pub fn list(&self, cells: &mut Vec<Point>) {
        cells.clear();
        let is_occupied =
            |&tile: &Tile| self.front.tile(tile).iter().fold(0, |all, row| all | row) != 0;
        for tile in self.used.tiles().filter(is_occupied) {
            let area = Area([0, 0], [SIDE as i32 - 1; 2]).moved(tile.corner());
            self.front.collect(area, cells);
        }
    }
}

#[inline(always)]
fn load_window<V: Vector>(rows: &[u64], tile: Tile, window: &mut V::Window) {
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

struct Pass<'a> {
    front: &'a [u64],
    back: &'a mut [u64],
    awake: &'a mut TileSet,
    next: &'a mut TileSet,
    used: &'a mut TileSet,
}

impl Task for Pass<'_> {
    /// The visits, and the columns of the tiles that it woke.
    type Output = (usize, u64);

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) -> Self::Output {
        let (mut visits, mut woken) = (0, 0);
        for row in set_bits(std::mem::take(&mut self.awake.occupied)) {
            let row = row as usize;
            let columns = std::mem::take(&mut self.awake.rows[row]);
            self.used.add(row, columns);
            let mut wakes = [0; 3];
            for column in set_bits(columns) {
                let tile = Tile { column: column as usize, row };
                let changes = visit::<V, L>(self.front, self.back, tile, logic);
                for (wake, changed) in wakes.iter_mut().zip(changes) {
                    let sides = u64::from(changed & (0xff << MARGIN) != 0)
                        | u64::from(changed != 0) << 1
                        | u64::from(changed >> SIDE != 0) << 2;
                    *wake |= sides << (column - 1);
                }
                visits += 1;
            }
            for (index, wake) in wakes.into_iter().enumerate() {
                self.next.add(row + index - 1, wake);
            }
            woken |= wakes[1];
        }
        (visits, woken)
    }
}

/// Steps a tile, and returns the columns that changed in its top 8 rows, in all, and in its last 8.
#[inline(always)]
fn visit<V: Vector, L: Logic>(front: &[u64], back: &mut [u64], tile: Tile, logic: &L) -> [u64; 3] {
    let mut window = V::empty_window();
    load_window::<V>(front, tile, &mut window);
    logic.evolve::<V>(&mut window, STRIDE);
    let (before, after) = (&front[tile.start()..][..SIDE], &mut back[tile.start()..][..SIDE]);
    let [mut top, mut all, mut bottom] = [V::splat(0); 3];
    for index in 0..SIDE / V::LANES {
        let at = index * V::LANES;
        let cells = window.as_ref()[MARGIN / V::LANES + index] & V::splat(OWN);
        let changed = cells ^ V::load(&before[at..]);
        cells.store(&mut after[at..]);
        all = all | changed;
        if at < MARGIN {
            top = top | changed;
        } else if at >= SIDE - MARGIN {
            bottom = bottom | changed;
        }
    }
    [top.fold_or(), all.fold_or(), bottom.fold_or()]
}
