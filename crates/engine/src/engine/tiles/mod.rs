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
//!
//! Spaceships that have escaped are taken off the tiles altogether (`flight`).
//!
//! Generations and History keep their states in more planes of bits (`states`). Other rules with
//! states, longer ranges and twisted grids are for `byte_tiles`.

mod airfield;
mod board;
mod counts;
mod edge;
mod flight;
mod geometry;
mod load;
mod pass;
mod repeats;
mod set;
mod snapshot;
mod states;
mod tiny;
mod view;
mod visit;

use airfield::Airfield;
use board::Board;
use counts::TileCounts;
use flight::Flight;
use geometry::{SIDE, Stride};
use pass::{Pass, Stepper};
use states::Ageing;

use super::hints::release_freed;
use super::kernel::Simd;
use super::size::{EDIT_LEAVES, Size, changed_leaves};
use super::unpacking::Unpacking;
use super::{Engine, EngineKind, Halt, Options, Progress, Tiled, Turnover};
use crate::pattern::node::LEAF_SIDE;
use crate::raster::Raster;
use crate::rule::Family;
use crate::{Budget, Limit, Pattern, Rect, Rule};

/// The nanoseconds that it takes to make a tile, to count it, and to copy it to a snapshot.
const MAKING_COST: u64 = 3000;
const COUNTING_COST: u64 = 60;
const SNAPSHOT_COST: u64 = 1500;

/// The tile engine.
pub struct Tiles {
    board: Board,
    stepper: Stepper,
    counts: TileCounts,
    airfield: Airfield,
    /// The cells on tiles, as they were when they were last loaded or asked for.
    snapshot: Pattern,
    /// Which of the board's sides was the front then.
    snapshot_front: usize,
}

impl Tiles {
    /// Whether it can run `rule`.
    pub fn runs(rule: &Rule) -> bool {
        let has_bits = matches!(rule.family(), Family::Binary(_)) || Ageing::of(rule).is_some();
        has_bits && !rule.grid().is_twisted()
    }

    /// An empty board, under a rule that it runs.
    pub fn new(rule: &Rule, options: &Options) -> Self {
        Self::with_simd(rule, options, Simd::best())
    }

    /// An empty board that is stepped with a chosen instruction set.
    pub fn with_simd(rule: &Rule, options: &Options, simd: Simd) -> Self {
        Self {
            board: Board::new(
                rule.grid(),
                Ageing::of(rule).map_or(0, Ageing::planes),
                options.memory_mib,
            ),
            stepper: Stepper::new(rule, simd, options.threads),
            counts: TileCounts::default(),
            airfield: Airfield::new(Ageing::of(rule).is_none() && !rule.grid().is_bounded(), 0),
            snapshot: Pattern::new(),
            snapshot_front: 0,
        }
    }

    /// Runs passes until no generations are `left`, or the effort reaches `until`.
    fn run(&mut self, left: &mut u128, budget: Budget, until: u64) -> Result<(), Halt> {
        let mut near_limit = false;
        let mut first = true;
        while *left > 0 {
            if !self.stepper.pass.is_under_way() && self.board.awake.is_empty() {
                *left %= Stride::Long.generations();
                if *left == 0 {
                    self.stepper.work.iter_mut().for_each(Vec::clear);
                    break;
                }
            }
            // It takes two short strides in a row for stale tiles to fall asleep again.
            let long = !near_limit && (*left == 8 || *left > 9);
            self.stepper.prepare(&mut self.board, if long { Stride::Long } else { Stride::Short });
            if let Some(threads) = self.stepper.sharing.enter(self.stepper.pass.work_ahead(*left)) {
                let outcome = threads.install(|| self.run(left, budget, until));
                self.stepper.sharing.leave();
                return outcome;
            }
            match self.stepper.resume(&mut self.board, budget) {
                Ok(stride) => *left -= stride.generations(),
                Err(Halt::Limit(Limit::Coordinates)) if long => {
                    near_limit = true;
                    continue;
                }
                Err(halt) => return Err(halt),
            }
            let due = std::mem::take(&mut first) | self.stepper.pass.is_budget_check_due();
            if *left > 0 && (self.stepper.effort >= until || due && budget.is_spent()) {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }

    /// Starts afresh with `pattern`, or changes nothing.
    fn unpack(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        if Size::of(pattern).leaves > self.most_leaves() {
            return Err(self.board.out_of_memory());
        }
        let (mut board, mut unpacking) = (self.board.emptied(), Unpacking::new(pattern));
        while !board.unpack_slice(&mut unpacking)? {}
        self.replace_board(board);
        self.snapshot = unpacking.pattern;
        Ok(())
    }

    fn replace_board(&mut self, board: Board) {
        (self.snapshot, self.snapshot_front) = (Pattern::new(), board.front);
        self.stepper.cost += self.board.tile_index.places.len() as u64 * MAKING_COST;
        (self.board, self.counts) = (board, TileCounts::default());
        self.stepper.pass = Pass::default();
        self.airfield.clear(self.stepper.effort);
        self.stepper.work.iter_mut().for_each(Vec::clear);
    }

    /// Changes the tiles from the snapshot, which is up to date, to `pattern`, or changes nothing.
    fn rewrite(&mut self, pattern: Pattern) -> Result<(), Limit> {
        self.stepper.abandon_pass(&mut self.board);
        self.board.apply_edit(&self.snapshot, &pattern)?;
        self.snapshot = pattern;
        Ok(())
    }

    fn count(&mut self) {
        self.stepper.cost += self.board.uncounted.len() as u64 * COUNTING_COST;
        self.counts.update(&mut self.board, &self.stepper.kernel);
    }

    fn update_snapshot(&mut self) {
        // When the sides have swapped, sleeping blinkers have changed without a visit.
        if std::mem::replace(&mut self.snapshot_front, self.board.front) != self.board.front {
            self.count();
            self.counts.blinking().for_each(|tile| self.board.unsaved.insert(tile));
        }
        self.stepper.cost += self.board.unsaved.len() as u64 * SNAPSHOT_COST;
        snapshot::update(&mut self.snapshot, &mut self.board);
    }
}

impl Tiled for Tiles {
    fn effort(&self) -> u64 {
        self.stepper.effort
    }

    fn advance_for(&mut self, generations: u128, budget: Budget, effort: u64) -> Progress {
        let mut left = generations;
        let halt = self.cruise(&mut left, budget, self.stepper.effort.saturating_add(effort)).err();
        Progress { generations: generations - left, halt }
    }

    fn clear(&mut self) {
        let bytes = self.memory_bytes();
        self.stepper.repeats = None;
        self.replace_board(self.board.emptied());
        release_freed(bytes);
    }

    fn most_leaves(&self) -> u64 {
        self.board.capacity() as u64 * (SIDE * SIDE) as u64 / (LEAF_SIDE * LEAF_SIDE) as u64
    }

    fn leaves(&self) -> u64 {
        2 * self.board.tile_index.len() as u64
    }

    fn edit(&mut self, pattern: &Pattern) -> Option<u64> {
        // A far smaller population rules out an edit without taking a snapshot.
        if pattern.population() < self.population() / 4 {
            return None;
        }
        self.update_snapshot();
        let changes = changed_leaves(&self.snapshot, pattern, EDIT_LEAVES)?;
        if changes > 0 || self.airfield.is_in_use() {
            self.rewrite(pattern.clone()).ok()?;
            self.airfield.clear(self.stepper.effort);
        } else {
            self.snapshot = pattern.clone();
        }
        Some(changes)
    }

    fn slowness(&self) -> f64 {
        self.stepper.slowness() as f64
    }

    fn unpack_slice(&mut self, unpacking: &mut Unpacking) -> Result<bool, Limit> {
        let is_done = self.board.unpack_slice(unpacking)?;
        if is_done {
            self.snapshot = unpacking.pattern.clone();
        }
        Ok(is_done)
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
        match &self.airfield.flight {
            Some(flight) => self.snapshot.union(&flight.pattern()),
            None => self.snapshot.clone(),
        }
    }

    fn snapshot_within(&mut self, bytes: usize) -> Option<Pattern> {
        let node_bytes_per_tile = 512 * (1 + self.board.planes.len());
        (self.board.unsaved.len() <= bytes / node_bytes_per_tile).then(|| self.snapshot())
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        self.advance_for(generations, budget, u64::MAX)
    }

    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        self.cruise(&mut 1, budget, u64::MAX)?;
        self.count();
        Ok(self.counts.turnover(self.board.front))
    }

    fn population(&mut self) -> u128 {
        self.count();
        let flying = self.airfield.flight.as_ref().map_or(0, Flight::population);
        self.counts.population(self.board.front) + flying
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.count();
        let flying = self.airfield.flight.as_ref().and_then(|flight| flight.pattern().bounds());
        view::bounds(&self.board, &self.counts).into_iter().chain(flying).reduce(Rect::union)
    }

    fn paint(&mut self, raster: &mut Raster) {
        if !self.board.planes.is_empty() || self.airfield.flight.is_some() {
            return raster.add_pattern(&self.snapshot());
        }
        self.count();
        view::paint(&self.board, &self.counts, raster);
    }

    fn memory_bytes(&self) -> usize {
        self.board.memory_bytes()
    }

    fn cells_examined(&self) -> u128 {
        let [long, short] = self.stepper.visits.map(u128::from);
        (long * Stride::Long.generations() + short) * (SIDE * SIDE) as u128
    }

    fn cost(&self) -> u64 {
        self.stepper.cost + self.board.tile_index.places.len() as u64 * MAKING_COST
    }

    fn watch_work(&mut self, on: bool) {
        self.stepper.work = on.then(|| self.stepper.work.take().unwrap_or_default());
    }

    fn work(&mut self) -> Pattern {
        Pattern::covering(self.stepper.work.iter().flatten().map(|place| place.area()))
            .cropped(self.board.tile_index.edges.grid.area())
    }
}
