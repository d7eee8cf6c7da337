//! A board of fixed size, for running one small pattern after another.
//!
//! Only cells near a change can change next, so it keeps a list of the rectangles around those. A
//! window of 64 columns is laid over each, wherever it is, and gives all but its margin a few
//! generations on. A soup has one or two such places at a time, which would meet twice as many
//! tiles of a fixed grid.
//!
//! All windows are read before any is written. Where two overlap, the first to be written has the
//! changes, so the list does not grow with copies.

mod area;
mod bitmap;

use std::ops::Range;

pub use area::{Area, Point};
pub use bitmap::Bitmap;

use super::kernel::{Kernel, Logic, Simd, Task, Vector};
use crate::Rule;
use crate::rule::Family;

/// The generations in a pass.
pub const STRIDE: u32 = 8;
/// The generations in a visit, and so a window's margin.
const MARGIN: usize = 4;
/// The side of what is within the margin, and its bits in a row.
const INNER: usize = 64 - 2 * MARGIN;
const INNER_COLUMNS: u64 = ((1 << INNER) - 1) << MARGIN;
/// A rectangle may join one of this many that were listed before it.
const RECENT: usize = 16;
/// About what a visit takes in Life, in nanoseconds.
const VISIT_COST: usize = 50;

/// A window that has been stepped.
#[derive(Clone, Copy)]
struct Visit {
    corner: Point,
    height: usize,
    /// Its cells, and once they are written, those that changed.
    rows: [u64; 64],
    changed: Option<Area>,
}

impl Visit {
    /// Steps a window of `HEIGHT` rows that has `area` in its middle.
    #[inline(always)]
    fn step<V: Vector, const HEIGHT: usize>(
        &mut self,
        cells: &Bitmap,
        area: Area,
        logic: &impl Logic,
    ) {
        let middle = |axis: usize| (area.0[axis] + area.1[axis]) / 2 + 1;
        (self.corner, self.height) = ([middle(0) - 32, middle(1) - HEIGHT as i32 / 2], HEIGHT);
        let mut window = V::empty_window();
        let window = &mut window.as_mut()[..HEIGHT / V::LANES];
        cells.load(self.corner, window);
        logic.evolve(window, MARGIN as u32);
        for (index, vector) in window.iter().enumerate() {
            vector.store(&mut self.rows[index * V::LANES..]);
        }
    }

    #[inline(always)]
    fn inner_rows(&self) -> Range<usize> {
        MARGIN..self.height - MARGIN
    }
}

/// A two-state rule of range 1 on a board of about 3,000 × 3,000 cells.
pub struct SmallBoard {
    kernel: Kernel,
    state: State,
}

struct State {
    cells: Bitmap,
    /// No cell outside these changes in the next visits. Each fits within a window's margin.
    awake: Vec<Area>,
    /// The first `visited` are the latest.
    visits: Vec<Visit>,
    visited: usize,
    /// No cell outside it has been alive.
    used: Option<Area>,
}

impl SmallBoard {
    /// The middle of the board.
    pub const ORIGIN: Point = [bitmap::SIDE as i32 / 2; 2];

    /// An empty board, if it can run this rule.
    pub fn new(rule: &Rule) -> Option<Self> {
        Self::with_simd(rule, Simd::best())
    }

    /// The same, on this instruction set.
    pub fn with_simd(rule: &Rule, simd: Simd) -> Option<Self> {
        (matches!(rule.family(), Family::Binary(_)) && !rule.grid().is_bounded()).then(|| {
            let (awake, visits, visited, used) = Default::default();
            let state = State { cells: Bitmap::new(), awake, visits, visited, used };
            Self { kernel: Kernel::with_simd(rule, simd), state }
        })
    }

    /// The kernel that steps it.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// The live cells.
    pub fn cells(&self) -> &Bitmap {
        &self.state.cells
    }

    /// Makes these cells the only ones, counted from [`Self::ORIGIN`]. It fails if they are too
    /// near the edge.
    pub fn start(&mut self, cells: &[Point]) -> Option<()> {
        if let Some(used) = self.state.used.take() {
            self.state.cells.clear(used);
        }
        self.state.awake.clear();
        let [left, top] = Self::ORIGIN;
        self.flip(cells.iter().map(|[x, y]| [left + x, top + y]))
    }

    /// Turns cells on or off. It fails if they are too near the edge.
    pub fn flip(&mut self, cells: impl Iterator<Item = Point> + Clone) -> Option<()> {
        let Some(area) = Area::around(cells.clone()) else { return Some(()) };
        is_inside(area).then_some(())?;
        cells.clone().for_each(|cell| self.state.cells.flip(cell));
        if area.longer_side() <= 2 * INNER as i32 {
            self.state.wake_round(area);
        } else {
            // Most of so large a rectangle may be empty.
            cells.for_each(|cell| self.state.wake_round(Area(cell, cell)));
        }
        Some(())
    }

    /// Whether the next pass will change nothing.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.state.awake.is_empty()
    }

    /// The rectangle outside which no cell has been alive.
    #[inline]
    pub fn used_area(&self) -> Option<Area> {
        self.state.used
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        self.state.used.map_or(0, |used| self.cells().count(used))
    }

    /// Moves on by [`STRIDE`] generations, and gives the work in nanoseconds. It fails once the
    /// pattern is near the edge, and then it must start afresh.
    pub fn pass(&mut self) -> Option<u64> {
        let visits = self.kernel.run(&mut self.state)?;
        Some((visits * VISIT_COST * self.kernel.relative_cost()) as u64)
    }

    /// Lists, for each window in which the last visits changed at most `most` cells, the rectangle
    /// around them. It returns the number that changed in all.
    pub fn find_changes(&self, most: u32, areas: &mut Vec<Area>) -> u64 {
        self.kernel.vectorise(
            #[inline(always)]
            || {
                let mut total = 0;
                for visit in &self.state.visits[..self.state.visited] {
                    let rows = visit.rows[visit.inner_rows()].iter();
                    let count = rows.map(|row| row.count_ones()).sum::<u32>();
                    total += u64::from(count);
                    areas.extend(visit.changed.filter(|_| count <= most));
                }
                total
            },
        )
    }
}

impl State {
    /// Notes that cells of `area` have changed.
    #[inline(always)]
    fn wake_round(&mut self, area: Area) {
        self.used = Some(self.used.map_or(area, |used| used.union(area)));
        self.wake(area.grown(MARGIN as i32));
    }

    #[inline(never)]
    fn wake_halves(&mut self, area: Area) {
        area.halves().into_iter().for_each(|half| self.wake(half));
    }

    #[inline(always)]
    fn wake(&mut self, area: Area) {
        let fits = |area: Area| area.longer_side() <= INNER as i32;
        if !fits(area) {
            return self.wake_halves(area);
        }
        match self.awake.iter_mut().rev().take(RECENT).find(|other| fits(other.union(area))) {
            Some(other) => *other = other.union(area),
            None => self.awake.push(area),
        }
    }
}

/// Whether the windows of a pass over `area` stay on the board.
#[inline(always)]
fn is_inside(area: Area) -> bool {
    let Area(first, last) = area.grown(64);
    first[0].min(first[1]) >= 0 && last[0].max(last[1]) < bitmap::SIDE as i32
}

/// A pass.
impl Task for &mut State {
    /// The number of visits.
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) -> Self::Output {
        let mut count = 0;
        for _ in 0..STRIDE as usize / MARGIN {
            self.visited = self.awake.len();
            count += self.visited;
            if self.visits.len() < self.visited {
                let blank = Visit { corner: [0; 2], height: 0, rows: [0; 64], changed: None };
                self.visits.resize(self.visited, blank);
            }
            for (&area, visit) in self.awake.iter().zip(&mut self.visits) {
                // Each height is compiled by itself, which unrolls its loops.
                match (area.1[1] - area.0[1]) as usize + 1 + 2 * MARGIN {
                    ..=32 if V::LANES <= 4 => visit.step::<V, 32>(&self.cells, area, logic),
                    ..=48 if V::LANES <= 4 => visit.step::<V, 48>(&self.cells, area, logic),
                    _ => visit.step::<V, 64>(&self.cells, area, logic),
                }
            }
            self.awake.clear();
            for visit in &mut self.visits[..self.visited] {
                let [left, top] = visit.corner;
                let (corner, rows) = ([left, top + MARGIN as i32], visit.inner_rows());
                visit.changed = self.cells.store::<V>(corner, &mut visit.rows[rows], INNER_COLUMNS);
            }
            for index in 0..self.visited {
                if let Some(area) = self.visits[index].changed {
                    self.wake_round(area);
                }
            }
        }
        self.used.is_none_or(is_inside).then_some(count)
    }
}
