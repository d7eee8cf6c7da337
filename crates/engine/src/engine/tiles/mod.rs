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
//! Spaceships that have escaped are taken off the tiles altogether (`escaped`).
//!
//! Generations and History keep their states in more planes of bits (`states`). Other rules with
//! states, longer ranges and twisted grids are for `byte_tiles`.

mod ageing;
mod counts;
mod edge;
mod escape_tracker;
mod escaped;
mod geometry;
mod load;
mod pass;
mod repeats;
mod run;
mod set;
mod snapshot;
mod states;
mod store;
mod tiny;
mod view;
mod visit;

use ageing::Ageing;
use counts::TileCounts;
use escape_tracker::EscapeTracker;
use escaped::{EscapedShips, SHORTEST, STRIDE};
use geometry::{SIDE, Stride};
use pass::{Pass, Stepper};
use store::BitStore;

use super::capabilities::{Build, Feature, needs_only};
use super::interface::{Engine, Status, View};
use super::kernel::Simd;
use super::size::{EDIT_LEAVES, changed_leaves};
use super::tiled;
use super::tiled::Tiled;
use crate::raster::Raster;
use crate::{Budget, EngineKind, Halt, Limit, Options, Pattern, Progress, Rect, Rule, Turnover};

/// The nanoseconds that it takes to make a tile, to count it, and to copy it to a snapshot.
const MAKING_COST: u64 = 3000;
const COUNTING_COST: u64 = 60;
const SNAPSHOT_COST: u64 = 1500;

/// The tile engine.
pub struct Tiles {
    board: BitStore,
    stepper: Stepper,
    counts: TileCounts,
    escapes: EscapeTracker,
    /// The cells on tiles, as they were when they were last loaded or asked for.
    snapshot: Pattern,
    /// Which of the board's sides was the front then.
    snapshot_front: usize,
}

impl Tiles {
    /// An empty board that is stepped with a chosen instruction set.
    pub fn with_simd(rule: &Rule, options: &Options, simd: Simd) -> Self {
        let planes = Ageing::of(rule).map_or(0, Ageing::planes);
        Self {
            board: BitStore::new(rule.grid(), planes, options.memory_mib),
            stepper: Stepper::new(rule, simd, options.threads),
            counts: TileCounts::default(),
            escapes: EscapeTracker::new(planes == 0 && !rule.grid().is_bounded(), 0),
            snapshot: Pattern::new(),
            snapshot_front: 0,
        }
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

impl Build for Tiles {
    fn runs(rule: &Rule) -> bool {
        use Feature::*;
        needs_only(&[NotLifeLike, StatePlanes, Alternation, Walls, Torus], rule)
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        Self::with_simd(rule, options, Simd::best())
    }
}

impl Tiled for Tiles {
    type Store = BitStore;

    fn parts(&mut self) -> (&mut BitStore, &mut Pattern) {
        (&mut self.board, &mut self.snapshot)
    }

    fn replace(&mut self, board: BitStore, snapshot: Pattern) {
        self.stepper.repeats.take_if(|_| snapshot.is_empty());
        (self.snapshot, self.snapshot_front) = (snapshot, board.front);
        self.stepper.cost += self.board.tile_index.places.len() as u64 * MAKING_COST;
        (self.board, self.counts) = (board, TileCounts::default());
        self.stepper.pass = Pass::default();
        self.escapes.clear(self.stepper.effort);
        self.stepper.work.iter_mut().for_each(Vec::clear);
    }

    fn edit(&mut self, pattern: &Pattern) -> Option<u64> {
        // A far smaller population rules out an edit without taking a snapshot.
        if pattern.population() < self.population() / 4 {
            return None;
        }
        self.update_snapshot();
        let changes = changed_leaves(&self.snapshot, pattern, EDIT_LEAVES)?;
        if changes > 0 || self.escapes.is_in_use() {
            self.rewrite(pattern.clone()).ok()?;
            self.escapes.clear(self.stepper.effort);
        } else {
            self.snapshot = pattern.clone();
        }
        Some(changes)
    }

    fn run(&mut self, left: &mut u128, budget: Budget, until: u64) -> Result<(), Halt> {
        let is_short = *left < SHORTEST * STRIDE && !self.escapes.is_in_use();
        match is_short || !self.escapes.is_enabled {
            true => self.run_passes(left, budget, until),
            false => self.run_with_escapes(left, budget, until),
        }
    }

    fn effort(&self) -> u64 {
        self.stepper.effort
    }

    fn slowness(&self) -> f64 {
        self.stepper.slowness() as f64
    }
}

impl Engine for Tiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        tiled::load(self, pattern)
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        tiled::advance(self, generations, budget, u64::MAX)
    }

    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        self.run(&mut 1, budget, u64::MAX)?;
        self.count();
        Ok(self.counts.turnover(self.board.front))
    }

    fn view(&mut self) -> &mut dyn View {
        self
    }

    fn status(&self) -> Status {
        let [long, short] = self.stepper.visits.map(u128::from);
        Status {
            kind: EngineKind::Tiles,
            memory_bytes: self.board.memory_bytes(),
            cells_examined: (long * Stride::Long.generations() + short) * (SIDE * SIDE) as u128,
            cost: self.stepper.cost + self.board.tile_index.places.len() as u64 * MAKING_COST,
        }
    }

    fn watch_work(&mut self, on: bool) {
        self.stepper.work = on.then(|| self.stepper.work.take().unwrap_or_default());
    }
}

impl View for Tiles {
    fn snapshot(&mut self) -> Pattern {
        self.update_snapshot();
        match &self.escapes.ships {
            Some(escaped) => self.snapshot.union(&escaped.pattern()),
            None => self.snapshot.clone(),
        }
    }

    fn snapshot_within(&mut self, bytes: usize) -> Option<Pattern> {
        let node_bytes_per_tile = 512 * (1 + self.board.planes.len());
        (self.board.unsaved.len() <= bytes / node_bytes_per_tile).then(|| self.snapshot())
    }

    fn part(&mut self, area: Rect) -> Pattern {
        let part = snapshot::part(&self.board, area).filter(|_| self.escapes.ships.is_none());
        part.unwrap_or_else(|| self.snapshot().cropped(area))
    }

    fn population(&mut self) -> u128 {
        self.count();
        let escaped = self.escapes.ships.as_ref().map_or(0, EscapedShips::population);
        self.counts.population(self.board.front) + escaped
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.count();
        let escaped = self.escapes.ships.as_ref().and_then(|escaped| escaped.pattern().bounds());
        view::bounds(&self.board, &self.counts).into_iter().chain(escaped).reduce(Rect::union)
    }

    fn paint(&mut self, raster: &mut Raster) {
        if !self.board.planes.is_empty() || self.escapes.ships.is_some() {
            return raster.add_pattern(&self.snapshot());
        }
        self.count();
        view::paint(&self.board, &self.counts, raster);
    }

    fn work(&mut self) -> Pattern {
        Pattern::covering(self.stepper.work.iter().flatten().map(|place| place.area()))
            .cropped(self.board.tile_index.edges.grid.area())
    }
}
