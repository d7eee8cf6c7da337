//! The tile engine: bit-packed squares of the board, of which only those near a change are visited.
//!
//! A tile is 48 × 48 cells. A visit adds a margin of 8 from the tiles around it, which makes a
//! 64 × 64 window, and that is enough to work the tile out 8 generations ahead. Fetching cells and
//! keeping lists cost as much as the arithmetic, so sharing them among 8 generations matters.
//!
//! A *pass* visits every tile that is awake, and moves the board on by a stride of 8 generations
//! or of 1. Each tile has a front and a back. A pass reads fronts and writes backs, so it can run
//! on many threads, stop halfway, or be given up, and the board stays readable.
//!
//! A tile sleeps while its window repeats:
//!
//! - In a long stride, it is compared with 8 generations ago. If it differs, its sides swap.
//! - In a short stride, it is compared with 2 generations ago, which is what its back held, and
//!   then the whole board's sides swap. So a sleeping blinker blinks at no cost.
//!
//! What repeats every 2 generations also repeats every 8, but not the other way round. So a tile
//! that a long stride or an edit has touched is *stale*: its back is not the generation before,
//! and the next short stride visits it.

mod board;
mod counts;
mod edge;
mod load;
mod pass;
mod set;
mod snapshot;
mod speck;
mod view;
mod visit;
mod workers;

use board::Board;
use counts::TileCounts;
pub use load::Unpacking;
use pass::{Pass, Stride};
use speck::Specks;
use workers::WorkerPool;

use super::kernel::{Kernel, Simd};
use super::{Engine, EngineKind, Halt, Options, Progress, Turnover};
use crate::life::raster::Raster;
use crate::life::{Budget, Limit, Pattern, Rect, Rule};

/// The side of a tile, in cells.
const SIDE: usize = 48;
/// The cells that a window adds on each side.
const MARGIN: usize = 8;
/// The bits of a window's row that belong to the tile.
const INNER: u64 = ((1 << SIDE) - 1) << MARGIN;

/// The tile engine.
pub struct Tiles {
    kernel: Kernel,
    specks: Specks,
    board: Board,
    pass: Pass,
    workers: WorkerPool,
    counts: TileCounts,
    /// The board as it was when it was last loaded or asked for.
    snapshot: Pattern,
    /// Which of the board's sides was the front then.
    snapshot_front: usize,
    /// Tiles visited since the engine was built, in long and short strides.
    visits: [u64; 2],
    effort: u64,
    /// The places of the last pass's tiles, while work is watched.
    work: Option<Vec<board::Place>>,
}

impl Tiles {
    /// An empty board.
    pub fn new(rule: &Rule, options: &Options) -> Self {
        Self::with_simd(rule, options, Simd::best())
    }

    /// An empty board that is stepped with a chosen instruction set.
    pub fn with_simd(rule: &Rule, options: &Options, simd: Simd) -> Self {
        let kernel = Kernel::with_simd(rule, simd);
        Self {
            workers: WorkerPool::new(options.threads, kernel.relative_cost()),
            kernel,
            specks: Specks::default(),
            board: Board::new(rule.grid(), options.memory_mib),
            pass: Pass::default(),
            counts: TileCounts::default(),
            snapshot: Pattern::new(),
            snapshot_front: 0,
            visits: [0; 2],
            effort: 0,
            work: None,
        }
    }

    /// The work done since the engine was built, in nanoseconds on a typical machine.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Like `advance`, but it is also out of time after the pass that spends `effort`.
    pub fn advance_for(&mut self, generations: u128, budget: Budget, effort: u64) -> Progress {
        let mut left = generations;
        let halt = self.run(&mut left, budget, self.effort.saturating_add(effort)).err();
        Progress { generations: generations - left, halt }
    }

    /// Runs passes until no generations are `left`, or the effort reaches `until`.
    fn run(&mut self, left: &mut u128, budget: Budget, until: u64) -> Result<(), Halt> {
        let mut near_limit = false;
        let mut first = true;
        while *left > 0 {
            if !self.pass.is_under_way() && self.board.awake.is_empty() {
                *left %= Stride::Long.generations();
                if *left == 0 {
                    self.work.iter_mut().for_each(Vec::clear);
                    break;
                }
            }
            // It takes two short strides in a row for stale tiles to fall asleep again.
            let long = !near_limit && (*left == 8 || *left > 9);
            self.prepare(if long { Stride::Long } else { Stride::Short });
            if let Some(pool) = self.workers.pool_for(self.pass.work_ahead(*left)) {
                let outcome = pool.install(|| self.run(left, budget, until));
                self.workers.leave();
                return outcome;
            }
            match self.carry_on(budget) {
                Ok(stride) => *left -= stride.generations(),
                Err(Halt::Limit(Limit::Coordinates)) if long => {
                    near_limit = true;
                    continue;
                }
                Err(halt) => return Err(halt),
            }
            let due = std::mem::take(&mut first) | self.pass.is_due_a_look();
            if *left > 0 && (self.effort >= until || due && budget.is_spent()) {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        match self.edit(pattern) {
            Some(_) => Ok(()),
            None => self.unpack(pattern),
        }
    }

    fn snapshot(&mut self) -> Pattern {
        self.update_snapshot();
        self.snapshot.clone()
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        self.advance_for(generations, budget, u64::MAX)
    }

    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        self.run(&mut 1, budget, u64::MAX)?;
        self.count();
        Ok(self.counts.turnover(self.board.front))
    }

    fn population(&mut self) -> u128 {
        self.count();
        self.counts.population(self.board.front)
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.count();
        view::bounds(&self.board, &self.counts)
    }

    fn paint(&mut self, raster: &mut Raster) {
        self.count();
        view::paint(&self.board, &self.counts, raster);
    }

    fn memory_bytes(&self) -> usize {
        self.board.memory_bytes()
    }

    fn cells_examined(&self) -> u128 {
        let [long, short] = self.visits.map(u128::from);
        (long * Stride::Long.generations() + short) * (SIDE * SIDE) as u128
    }

    fn watch_work(&mut self, on: bool) {
        self.work = on.then(|| self.work.take().unwrap_or_default());
    }

    fn work(&mut self) -> Pattern {
        view::cover(self.work.as_deref().unwrap_or_default())
            .cropped(self.board.atlas.edges.grid.area())
    }
}
