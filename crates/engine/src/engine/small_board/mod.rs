//! A board of fixed size, for running one small pattern after another.
//!
//! It steps as the tile engine does: a tile of 48 × 48 cells and a margin of 8 make a window, which
//! gives the tile 8 generations on, and a tile sleeps while its window repeats. But every tile has
//! a fixed place in one array, so there is nothing to look up, link or allocate.
//!
//! A pass reads the front and writes the back, and then they swap. A tile that changed is visited
//! again, so a sleeping tile is the same on both sides.

mod bitmap;

pub use bitmap::{Area, Bitmap, Point};
use bitmap::{MARGIN, OWN, SIDE, TILES, Tile, load_window};

use super::kernel::{Kernel, Logic, Task, Vector};
use crate::Rule;
use crate::pattern::set_bits;
use crate::rule::Family;

/// The generations in a pass.
pub const STRIDE: u32 = 8;
/// About what a visit takes in Life, in nanoseconds.
const VISIT_COST: usize = 60;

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
    /// The tiles to visit, and an empty set for those of the pass after.
    awake: [TileSet; 2],
    turn: usize,
    /// The tiles that have been visited or edited. No other holds anything.
    used: TileSet,
}

impl SmallBoard {
    /// The middle of the board, which is the middle of a tile.
    pub const ORIGIN: Point = [(TILES / 2 * SIDE + SIDE / 2) as i32; 2];

    /// An empty board, if it can run this rule.
    pub fn new(rule: &Rule) -> Option<Self> {
        (matches!(rule.family(), Family::Binary(_)) && !rule.grid().is_bounded()).then(|| Self {
            kernel: Kernel::new(rule),
            front: Bitmap::new(),
            back: Bitmap::new(),
            awake: [TileSet::EMPTY; 2],
            turn: 0,
            used: TileSet::EMPTY,
        })
    }

    /// The kernel that steps it.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// The live cells.
    pub fn cells(&self) -> &Bitmap {
        &self.front
    }

    /// Makes these cells the only ones, counted from [`Self::ORIGIN`]. It fails if they are too
    /// near the edge.
    pub fn start(&mut self, cells: &[Point]) -> Option<()> {
        for tile in self.used.tiles() {
            self.front.tile_mut(tile).fill(0);
            self.back.tile_mut(tile).fill(0);
        }
        (self.awake[self.turn], self.used) = (TileSet::EMPTY, TileSet::EMPTY);
        let [left, top] = Self::ORIGIN;
        self.flip(cells.iter().map(|[x, y]| [left + x, top + y]))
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

    /// Moves on by [`STRIDE`] generations, and gives the work in nanoseconds. It fails once the
    /// pattern is near the edge, and then it must start afresh.
    pub fn pass(&mut self) -> Option<u64> {
        let [even, odd] = &mut self.awake;
        let (awake, next) = if self.turn == 0 { (even, odd) } else { (odd, even) };
        let (front, back) = (self.front.rows(), self.back.rows_mut());
        let pass = Pass { front, back, awake, next, used: &mut self.used };
        let (visits, columns) = self.kernel.run(pass);
        std::mem::swap(&mut self.front, &mut self.back);
        self.turn ^= 1;
        const EDGES: u64 = 1 | 1 << (TILES - 1);
        let work = visits * VISIT_COST * self.kernel.relative_cost();
        ((columns | self.awake[self.turn].occupied) & EDGES == 0).then_some(work as u64)
    }

    /// Lists, for each tile in which the last pass made from 1 to `most` cells come alive, the
    /// rectangle around them. It returns the number that came alive in all.
    pub fn find_births(&self, most: u32, areas: &mut Vec<Area>) -> u64 {
        self.kernel.vectorise(
            #[inline(always)]
            || {
                let mut total = 0;
                for tile in self.awake[self.turn].tiles() {
                    let (now, before) = (self.front.tile(tile), self.back.tile(tile));
                    let born = now.iter().zip(before).map(|(now, before)| now & !before);
                    let count = born.clone().map(u64::count_ones).sum::<u32>();
                    total += u64::from(count);
                    if (1..=most).contains(&count) {
                        let (mut columns, mut rows) = (0, 0u64);
                        for (y, born) in born.enumerate() {
                            columns |= born;
                            rows |= u64::from(born != 0) << y;
                        }
                        let bits = [columns >> MARGIN, rows];
                        let first = bits.map(|bits| bits.trailing_zeros() as i32);
                        let last = bits.map(|bits| bits.ilog2() as i32);
                        areas.push(Area(first, last).moved(tile.corner()));
                    }
                }
                total
            },
        )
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
