//! Tiles with a byte for each cell, for all that bits do not suit: tables, Super, Larger than Life,
//! cyclic and Margolus rules, and twisted grids.
//!
//! A pass takes one generation. It visits only the part of each tile that is within range of the
//! last changes, so an ant costs nine cells however much it has drawn. A visit copies that part and
//! a margin into a *window* (`store`), steps it (`visit`), and keeps the result as a *patch*. The
//! patches are applied once all are known, so a pass can run on many threads, stop halfway or be
//! given up, and the board stays readable.

mod area;
mod cyclic;
mod plan;
mod store;
mod sums;
mod visit;

use area::STRIP;
use store::ByteStore;
use visit::{Batch, Stepper, Visit};

use super::capabilities::Build;
use super::interface::{Engine, Status, View};
use super::kernel::Simd;
use super::sharing::Sharing;
use super::size::{EDIT_LEAVES, changed_leaves};
use super::tiled;
use super::tiled::{TileStore, Tiled};
use super::unpacking::each_edit;
use crate::rule::Family;
use crate::threads::threads_within;
use crate::{Budget, EngineKind, Halt, Limit, Options, Pattern, Progress, Rule};

/// The nanoseconds of work that one thread does between two checks of the budget.
const SLICE: u64 = 150_000;
/// What a pass costs apart from its visits.
const PASS_EFFORT: u64 = 200;
/// What a tile's visit and a leaf's generation take in Life.
const LIFE_VISIT: u64 = 300;
const LIFE_LEAF: f64 = 16.0;

/// The engine.
pub struct ByteTiles {
    board: ByteStore,
    stepper: Stepper,
    sharing: Sharing,
    /// Whether an odd number of generations has passed.
    is_odd: bool,
    /// The visits of the pass that is under way come first. The rest keep their buffers for later.
    visits: Vec<Visit>,
    /// How many visits that pass has, and how many of them are done.
    pass: Option<(usize, usize)>,
    /// The board as it was when it was last loaded or asked for.
    snapshot: Pattern,
    effort: u64,
    effort_at_check: u64,
    examined: u128,
    /// The areas of the last pass, while work is watched.
    work: Option<Vec<area::Area>>,
}

impl ByteTiles {
    fn list_visits(&mut self) -> Result<usize, Limit> {
        // In this order, a visit finds most of its window in the cache of the thread that makes it.
        let mut areas = Vec::from_iter(self.board.awake());
        let level = self.board.side().ilog2();
        areas.sort_unstable_by_key(|area| (area.start[1] >> level, area.start[0]));
        let count = areas.len();
        // Buffers that a far busier pass needed are let go.
        self.visits.truncate(2 * count + 16);
        self.visits.resize_with(self.visits.len().max(count), Visit::default);
        self.visits.iter_mut().zip(areas).for_each(|(visit, area)| visit.area = area);
        if self.board.side() > STRIP {
            self.make_room_for_patches(count)?;
        }
        Ok(count)
    }

    /// Under a long range, the patches round a lone tile may be larger than those in it.
    fn make_room_for_patches(&mut self, count: usize) -> Result<(), Limit> {
        let room = self.board.allowed_bytes() / 3 * 2;
        let needed = |visit: &Visit| visit.area.strips().cells();
        if self.visits[..count].iter().map(needed).sum::<usize>() > room {
            return Err(self.board.out_of_memory());
        }
        if self.visits.iter().map(|it| needed(it).max(it.patch.capacity())).sum::<usize>() > room {
            self.visits.iter_mut().for_each(|visit| visit.patch = Vec::new());
        }
        Ok(())
    }

    /// Makes the first few of the visits that are `due`, and says how many.
    fn visit_slice(&mut self, due: std::ops::Range<usize>) -> usize {
        let (mut effort, mut count) = (0, 0);
        let (most, least) = (SLICE * self.sharing.slices_at_once() as u64, self.sharing.threads);
        for visit in &self.visits[due.clone()] {
            if effort >= most && count >= least {
                break;
            }
            effort += self.stepper.effort(self.stepper.cells_in(visit.area));
            self.examined += visit.area.cells() as u128;
            count += 1;
        }
        self.effort += PASS_EFFORT + effort;
        let visits = &mut self.visits[due.start..][..count];
        let (board, stepper, is_odd) = (&self.board, &self.stepper, self.is_odd);
        self.sharing.share(Batch { board, stepper, is_odd, visits });
        count
    }

    /// Makes the new generation the current one, or fails and changes nothing.
    fn finish_pass(&mut self, count: usize) -> Result<(), Limit> {
        let visits = &mut self.visits[..count];
        self.board.check_room(visits.iter().filter_map(|visit| visit.changed))?;
        self.board.start_generation();
        for visit in &mut *visits {
            if let Some(changed) = visit.changed {
                self.board.apply(visit.area, &mut visit.patch, changed, visit.is_blank);
            }
        }
        if let Some(work) = &mut self.work {
            *work = visits.iter().map(|visit| visit.area).collect();
        }
        self.is_odd ^= true;
        Ok(())
    }
}

impl Build for ByteTiles {
    fn runs(rule: &Rule) -> bool {
        !matches!(rule.family(), Family::OneDimensional(_))
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        let mut board = ByteStore::new(rule, options.memory_mib);
        let stepper = Stepper::new(rule, board.side(), Simd::best());
        let visit_cost = stepper.effort(board.side().pow(2)) / LIFE_VISIT;
        // Under a long range, each thread's buffers take megabytes. They get up to half the memory.
        let (scratch, mut threads) = (stepper.scratch_bytes(board.side()), options.threads);
        if board.side() > STRIP {
            threads = threads_within(threads).min(board.allowed_bytes() / 2 / scratch).max(1);
            board.reserve(threads * scratch);
        }
        Self {
            sharing: Sharing::new(threads, visit_cost.max(1) as usize),
            board,
            stepper,
            is_odd: false,
            visits: Vec::new(),
            pass: None,
            snapshot: Pattern::new(),
            effort: 0,
            effort_at_check: 0,
            examined: 0,
            work: None,
        }
    }
}

impl Tiled for ByteTiles {
    type Store = ByteStore;

    fn parts(&mut self) -> (&mut ByteStore, &mut Pattern) {
        (&mut self.board, &mut self.snapshot)
    }

    fn replace(&mut self, board: ByteStore, snapshot: Pattern) {
        (self.board, self.snapshot, self.visits, self.pass) = (board, snapshot, Vec::new(), None);
        self.work.iter_mut().for_each(Vec::clear);
    }

    fn edit(&mut self, pattern: &Pattern) -> Option<u64> {
        let before = self.snapshot();
        let changes = changed_leaves(&before, pattern, EDIT_LEAVES)?;
        if changes > self.board.room() as u64 {
            return None;
        }
        self.pass.take_if(|_| changes > 0);
        each_edit(&before, pattern, |leaf| self.board.add_leaf(leaf)).ok()?;
        self.snapshot = pattern.clone();
        Some(changes)
    }

    fn run(&mut self, left: &mut u128, budget: Budget, until: u64) -> Result<(), Halt> {
        while *left > 0 {
            let (count, done) = match self.pass {
                Some(pass) => pass,
                None => (self.list_visits().map_err(Halt::Limit)?, 0),
            };
            if count == 0 {
                self.is_odd ^= std::mem::take(left) % 2 == 1;
                self.work.iter_mut().for_each(Vec::clear);
                break;
            }
            self.pass = Some((count, done));
            if let Some(threads) = self.sharing.enter((count - done, *left)) {
                let outcome = threads.install(|| self.run(left, budget, until));
                self.sharing.leave();
                return outcome;
            }
            let done = done + self.visit_slice(done..count);
            self.pass = Some((count, done)).filter(|_| done < count);
            if done == count {
                self.finish_pass(count).map_err(Halt::Limit)?;
                *left -= 1;
            }
            if *left > 0 && self.effort - self.effort_at_check >= SLICE / 2 {
                self.effort_at_check = self.effort;
                if self.effort >= until || budget.is_spent() {
                    return Err(Halt::OutOfTime);
                }
            }
        }
        Ok(())
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    fn slowness(&self) -> f64 {
        self.stepper.effort(1024) as f64 / LIFE_LEAF
    }
}

impl Engine for ByteTiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        tiled::load(self, pattern)
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        tiled::advance(self, generations, budget, u64::MAX)
    }

    fn view(&mut self) -> &mut dyn View {
        self
    }

    fn status(&self) -> Status {
        let patches: usize = self.visits.iter().map(|visit| visit.patch.capacity()).sum();
        Status {
            kind: EngineKind::Tiles,
            memory_bytes: self.board.memory_bytes() + patches,
            cells_examined: self.examined,
            cost: self.effort + self.board.cost,
        }
    }

    fn watch_work(&mut self, on: bool) {
        self.work = on.then(|| self.work.take().unwrap_or_default());
    }
}

impl View for ByteTiles {
    fn snapshot(&mut self) -> Pattern {
        self.board.update(&mut self.snapshot);
        self.snapshot.clone()
    }

    fn snapshot_within(&mut self, bytes: usize) -> Option<Pattern> {
        (self.board.unsaved_cells() / 2 <= bytes).then(|| self.snapshot())
    }

    fn work(&mut self) -> Pattern {
        Pattern::covering(self.work.iter().flatten().map(|area| area.rect()))
    }
}
