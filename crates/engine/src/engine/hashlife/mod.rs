//! HashLife: a quadtree in which every square caches its own future.
//!
//! Cells move at most one place a generation, so a square of side 2^L determines its middle half up
//! to 2^(L−2) generations on. That *result* can be put together from the results of thirteen
//! squares of half the side (`round`). Each distinct square is stored once (`store`), so whatever
//! repeats, in space or in time, is computed once. Bill Gosper described the method in 1984.
//!
//! The recursion ends at a *window* of four leaves, which is stepped directly. A leaf is 32 × 32
//! bits with two states (`bit_leaf`), and a few bytes with more (`byte_leaf`).
//!
//! On several cores, each thread walks the same recursion over the one store, and they keep out of
//! each other's way (`worker`). A result is the same whoever finds it, so the cells do not depend on
//! the threads. StreamLife (`streams`) is this engine with another `Method` for the recursion.
//!
//! All long work is done in slices: the step itself, growing and collecting (`collector`), and
//! importing a pattern (`synced`). The board changes only when a whole step is done.

mod arena;
mod bit_leaf;
mod branch;
mod byte_leaf;
mod collector;
mod interface;
mod item;
mod plain;
mod round;
mod step;
mod store;
mod streams;
mod synced;
mod table;
mod view;
mod work;
mod worker;
mod worker_set;

pub use bit_leaf::BitLeaf;
pub use byte_leaf::ByteLeaf;
use collector::{Collector, Room};
pub use plain::Plain;
pub use round::Method;
use step::{LayeredRoot, PendingStep};
pub use store::Leaf;
use store::{Root, Store};
pub use streams::Streams;
use synced::{Export, Import, SyncedPattern};
use work::SLICE_EFFORT;
pub use worker_set::WorkerStats;
use worker_set::{IsTime, WorkerSet};

use crate::threads::{ThreadCount, ThreadPool};
use crate::{Limit, Pattern, Rule};

/// The time that one unit of a worker's effort takes on a typical machine.
const NANOSECONDS_PER_UNIT: u64 = 170;
/// The effort of the collector's shortest slice.
const BATCH_EFFORT: u64 = SLICE_EFFORT / 8;
/// The longest stride of a new engine: one pass of the kernel.
const FIRST_REACH: u32 = 4;
/// A large, sparse board starts with a longer one, up to this.
const MOST_FIRST_REACH: u32 = 12;
/// A step that takes this many collections is thrashing, and shorter ones are tried.
const THRASHING: u64 = 8;
/// A step is given up after this many collections, and a shorter one is tried.
const HOPELESS: u64 = 32;
/// A short step of a board that fits takes a few slots for each of the board's own. One that has
/// taken this many is losing its results before it can use them, and may never end.
const MAX_TURNOVER: usize = 16;
/// After this much effort, a snapshot may take long enough to hold up a frame.
const EFFORT_BEFORE_EXPORT: u64 = 50_000_000 / NANOSECONDS_PER_UNIT;

/// The engine.
pub struct HashLife<M: Method = Plain<BitLeaf>> {
    store: Store<M::Leaf>,
    collector: Collector,
    workers: WorkerSet<M>,
    memory_mib: u64,
    /// The board, unless a pattern has been loaded since.
    board: LayeredRoot,
    synced: SyncedPattern,
    /// A loaded pattern is not imported until the next step, so a load is instant and cannot fail.
    loaded: Option<Import>,
    pending: Option<PendingStep>,
    /// The longest stride to try. It grows with each step that takes all of it, so a long run
    /// shows progress from the start.
    reach: u32,
    collections_before_step: u64,
    /// Whether the caller shows the board, and so is likely to ask for snapshots.
    is_shown: bool,
    /// The snapshot of the board that `pending` has reached, while it is being made.
    export: Option<Export>,
    /// The effort when `synced` was last brought up to date.
    synced_at: u64,
    /// The nodes copied for snapshots that were asked for.
    exported: u64,
}

impl<M: Method> HashLife<M> {
    /// An empty board, under a rule that it runs, with a say in how threads are used.
    pub fn with_threads(rule: &Rule, memory_mib: u64, count: ThreadCount) -> Self {
        Self {
            store: Store::new(M::TAKES_NOTES),
            collector: Collector::new(memory_mib),
            workers: WorkerSet::new(rule, ThreadPool::new(count)),
            memory_mib,
            board: LayeredRoot::of(Root::EMPTY),
            synced: SyncedPattern::EMPTY,
            loaded: None,
            pending: None,
            reach: FIRST_REACH,
            collections_before_step: 0,
            is_shown: false,
            export: None,
            synced_at: 0,
            exported: 0,
        }
    }

    fn replace_board(&mut self, pattern: &Pattern) {
        // Shorten the step, so that one can finish even if the board is edited on every frame.
        if let Some(pending) = self.pending.take() {
            self.reach = pending.stride.saturating_sub(1).max(FIRST_REACH);
        }
        (self.board, self.loaded) = (LayeredRoot::of(self.synced.root), Some(Import::new(pattern)));
        self.export = None;
        self.collector.note_release();
    }

    /// How many collections have begun.
    pub fn collections(&self) -> u64 {
        self.collector.collections
    }

    /// What the threads have done between them.
    pub fn worker_stats(&self) -> WorkerStats {
        self.workers.worker_stats()
    }

    /// How much of the work, and of the board, is gliders that pass each other.
    pub(super) fn shares_of_crossings(&mut self) -> [f64; 2] {
        // A slot in stock may still hold a branch from before the last collection.
        self.workers.return_stocks(&mut self.store);
        streams::shares_of_crossings(&self.store, self.board.whole, &self.workers.rule)
    }

    /// Whether stepping is waiting for a table to grow or a collection to end.
    pub fn is_making_room(&self) -> bool {
        !self.collector.is_idle() || self.store.is_full()
    }

    /// Does one slice towards `wanted` more generations, and says how many it completed.
    fn slice(&mut self, wanted: u128, is_time: IsTime) -> Result<u128, Limit> {
        if self.is_making_room() {
            self.make_room()?;
        } else if let Some(import) = &mut self.loaded {
            self.workers.work_mut().effort += u64::from(Import::SLICE);
            if let Some(synced) = import.work(&mut self.workers.writer(&self.store), &self.synced) {
                if !import.is_an_edit {
                    self.reach = import.cheapest_stride().clamp(FIRST_REACH, MOST_FIRST_REACH);
                }
                (self.board, self.synced, self.loaded) =
                    (LayeredRoot::of(synced.root), synced, None);
            }
        } else if let Some(pending) =
            self.pending.as_mut().filter(|pending| 1 << pending.stride <= wanted)
        {
            let stride = pending.stride;
            if let Some(board) = pending.run(&self.store, &mut self.workers, is_time)
                && self.export_slice(board.whole)
            {
                return self.finish_step(board, stride);
            }
        } else {
            // This may replace a step longer than `wanted`, whose results stay in the cache.
            let stride = wanted.ilog2().min(self.reach);
            self.export = None;
            self.pending = Some(PendingStep::new(self.board, stride));
            self.collections_before_step = self.collector.collections;
            self.collector.freed = 0;
            self.workers.work_mut().effort += 16;
            self.workers.work_mut().start_step();
        }
        Ok(0)
    }

    /// For a board that is shown, a long step includes its snapshot, made in slices like the rest.
    /// So asking for one never takes long. Says whether the step to `root` may end.
    fn export_slice(&mut self, root: Root) -> bool {
        let is_cheap = self.workers.work().effort - self.synced_at < EFFORT_BEFORE_EXPORT;
        if !self.is_shown || is_cheap || root.level > 63 {
            return true;
        }
        self.workers.work_mut().effort += SLICE_EFFORT;
        let export = self.export.get_or_insert_default();
        let Some(synced) = export.work(&self.store, &self.synced, root, SLICE_EFFORT) else {
            return false;
        };
        (self.synced, self.synced_at, self.export) = (synced, self.workers.work().effort, None);
        true
    }

    /// Ends a step on `board`, if that is within the coordinate limit.
    fn finish_step(&mut self, board: LayeredRoot, stride: u32) -> Result<u128, Limit> {
        self.pending = None;
        if board.whole.level > 63
            && let Err(limit) = self.store.bounds(board.whole)
        {
            // Retry with half the step, to find the last generation within the limit.
            self.reach = stride.checked_sub(1).ok_or(limit)?;
            return Ok(0);
        }
        self.board = board;
        self.workers.work_mut().finish_step();
        match self.collector.collections - self.collections_before_step {
            0 | 1 if stride == self.reach => self.reach += 1,
            THRASHING.. if stride > FIRST_REACH => self.reach = stride - 1,
            _ => {}
        }
        Ok(1 << stride)
    }

    fn make_room(&mut self) -> Result<(), Limit> {
        self.export = None;
        self.workers.return_stocks(&mut self.store);
        let is_needed =
            self.collector.is_idle() && self.pending.as_ref().is_some_and(PendingStep::has_begun);
        let held = (self.board.held())
            .chain(self.synced.root.held())
            .chain(if is_needed { self.workers.held() } else { Vec::new() })
            .chain(self.pending.iter().flat_map(PendingStep::held))
            .chain(self.loaded.iter().flat_map(Import::held));
        match self.collector.work(&mut self.store, &mut self.workers.pool, held) {
            Room::NotYet { batches } => {
                self.workers.work_mut().effort += batches as u64 * BATCH_EFFORT;
                return Ok(());
            }
            Room::Made => return self.stop_thrashing(),
            Room::Exhausted => {}
        }
        // Release the synced pattern or else shorten the step. The next collection frees the rest.
        let is_synced_spare = self.loaded.is_some() || self.synced.root != self.board.whole;
        if is_synced_spare && self.synced.root != Root::EMPTY {
            self.synced = SyncedPattern::EMPTY;
            if self.loaded.is_some() {
                self.board = LayeredRoot::of(Root::EMPTY);
            }
            return Ok(());
        }
        if let Some(import) = &mut self.loaded {
            *import = Import::new(&import.pattern);
        }
        let shorter = self.pending.take().and_then(|pending| pending.stride.checked_sub(1));
        self.reach = shorter.ok_or(Limit::Memory { mib: self.memory_mib })?;
        Ok(())
    }

    /// Gives up a step that cannot keep its results. Without them, the time grows exponentially with
    /// the depth of the tree, and below one pass of the kernel a shorter step is no cheaper.
    fn stop_thrashing(&mut self) -> Result<(), Limit> {
        let Some(stride) = self.pending.as_ref().map(|pending| pending.stride) else {
            return Ok(());
        };
        let collections = self.collector.collections - self.collections_before_step;
        if stride > FIRST_REACH && collections >= HOPELESS {
            (self.pending, self.reach) = (None, stride - 1);
        } else if stride <= FIRST_REACH
            && collections >= THRASHING / 2
            && self.collector.freed > MAX_TURNOVER * self.collector.held
        {
            self.pending = None;
            return Err(Limit::Memory { mib: self.memory_mib });
        }
        Ok(())
    }

    /// The population, if it can be counted in the store.
    fn count(&self) -> Option<u64> {
        (!M::TAKES_NOTES).then(|| self.store.population(self.board.whole))?
    }

    /// The board as a pattern, if that needs no export.
    fn pattern(&self) -> Option<&Pattern> {
        let synced = (self.board.whole == self.synced.root).then_some(&self.synced.pattern);
        self.loaded.as_ref().map(|import| &import.pattern).or(synced)
    }
}
