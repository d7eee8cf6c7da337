//! Making room in the store: by growing while the memory limit allows, then by collecting garbage.
//!
//! Both run in slices of a fraction of a millisecond. Stepping waits for them, so nothing changes
//! between slices, and nothing moves, so the board can be read and drawn all the while.
//!
//! A collection marks what the engine holds. It then marks the most used and most costly results,
//! up to half of the store, clears the results that point at anything unmarked, and rebuilds the
//! indexes. There is no sweep: new items take the unmarked slots.

use std::sync::atomic::Ordering::Relaxed;

use super::branch::{Branch, MOST_ITEMS, Outcome, POPULAR_USES};
use super::item::{Id, Item};
use super::store::{Leaf, Store};
use super::table::Table;
use crate::engine::hints::prefetch;
use crate::threads::ThreadPool;

/// A square and its level.
pub type Held = (Id, u32);

/// The branches that one slice visits.
const SLICE: usize = 1024;
/// The capacity of a new table.
const FIRST_CAPACITY: usize = 512;
/// From this many levels above the leaves, a result is costly enough to keep if it was used at all.
const COSTLY_HEIGHT: u32 = 5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    /// Marking, with the next slot to consider once everything found so far is marked.
    Choosing(usize),
    Forgetting(usize),
    Indexing,
}

/// The outcome of one slice of the collector's work.
pub enum Room {
    /// Work can go on.
    Made,
    /// The slice was as long as this many of the shortest.
    NotYet { batches: usize },
    /// What the engine holds leaves too little of the store to work in.
    Exhausted,
}

#[derive(Default)]
pub struct Collector {
    limit_bytes: usize,
    phase: Phase,
    /// Marked branches whose quadrants are not yet marked.
    found: Vec<Id>,
    /// Whether the engine still holds everything that it held when the collection began.
    is_held_current: bool,
    /// Whether what the engine holds nearly fills a table by itself.
    is_crowded: bool,
    pub collections: u64,
    /// The slots that the engine held at the last collection.
    pub held: usize,
    /// The slots that collections have freed since this was last reset.
    pub freed: usize,
    /// The slots in use when the collection began.
    used: usize,
}

impl Collector {
    pub fn new(memory_mib: u64) -> Self {
        let limit_bytes =
            memory_mib.max(1).saturating_mul(1 << 20).try_into().unwrap_or(usize::MAX);
        Self { limit_bytes, ..Self::default() }
    }

    /// Whether the next slice would be the first of a growth or a collection.
    pub fn is_idle(&self) -> bool {
        self.phase == Phase::Idle
    }

    /// Records that the engine has released squares that a collection in progress has marked.
    pub fn note_release(&mut self) {
        (self.is_held_current, self.is_crowded) = (false, false);
    }

    /// Does one slice. `held` lists the squares that must survive a collection, and is read only
    /// by the first slice. No thread may have slots in stock.
    pub fn work<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        pool: &mut ThreadPool,
        held: impl Iterator<Item = Held>,
    ) -> Room {
        self.phase = match self.phase {
            Phase::Idle if self.grow(store) => Phase::Indexing,
            Phase::Idle => {
                self.collections += 1;
                (self.is_held_current, self.used) = (true, store.used());
                store.leaves.unmark_all();
                store.branches.unmark_all();
                held.for_each(|square| self.keep(store, square));
                Phase::Choosing(1)
            }
            Phase::Choosing(next) => self.choose(store, next),
            Phase::Forgetting(next) => forget(store, next),
            Phase::Indexing => {
                let slice = store.leaves.reindex(pool).or_else(|| store.branches.reindex(pool));
                if let Some(batches) = slice {
                    return Room::NotYet { batches };
                }
                self.phase = Phase::Idle;
                self.freed += std::mem::take(&mut self.used).saturating_sub(store.marked());
                let is_crowded = std::mem::take(&mut self.is_crowded);
                return if is_crowded { Room::Exhausted } else { Room::Made };
            }
        };
        Room::NotYet { batches: 1 }
    }

    /// Grows the tables that are full, and says whether that was enough.
    fn grow<L: Leaf>(&self, store: &mut Store<L>) -> bool {
        fn grow<T: Item>(table: &mut Table<T>, spare_slots: usize) -> bool {
            // Take at most half of the spare memory, so that the other table can grow too.
            let capacity = table.arena.capacity();
            let allowed = (spare_slots / 2).min(MOST_ITEMS - capacity);
            let more = capacity.max(FIRST_CAPACITY).min(allowed) / 64 * 64;
            if table.arena.is_full() && more > capacity / 16 + T::HEADROOM {
                table.grow(more);
            }
            !table.arena.is_full()
        }
        let leaf_bytes = Table::<L>::SLOT_BYTES;
        let branch_bytes = Table::<Branch>::SLOT_BYTES + store.note_bytes();
        let spare_bytes = |store: &Store<L>| {
            let [leaves, branches] =
                [store.leaves.arena.capacity(), store.branches.arena.capacity()];
            self.limit_bytes - leaves * leaf_bytes - branches * branch_bytes
        };
        let spare_leaves = spare_bytes(store) / leaf_bytes;
        let is_enough = grow(&mut store.leaves, spare_leaves) && {
            let spare_branches = spare_bytes(store) / branch_bytes;
            grow(&mut store.branches, spare_branches)
        };
        store.counts_uses = spare_bytes(store) < self.limit_bytes / 4 * 3;
        if store.note_bytes() > 0 {
            store.more_notes.grow(store.branches.arena.capacity() - store.more_notes.capacity());
        }
        is_enough
    }

    fn keep<L: Leaf>(&mut self, store: &mut Store<L>, (id, level): Held) {
        if level == L::LEVEL {
            store.leaves.arena.mark(id);
        } else {
            self.keep_branch(store, id);
        }
    }

    fn keep_branch<L: Leaf>(&mut self, store: &mut Store<L>, id: Id) {
        if store.branches.arena.mark(id) {
            prefetch(&store.branches[id]);
            self.found.push(id);
        }
    }

    fn choose<L: Leaf>(&mut self, store: &mut Store<L>, mut next: usize) -> Phase {
        for _ in 0..SLICE {
            if let Some(id) = self.found.pop() {
                let branch = &store.branches[id];
                let (level, quadrants) = (branch.level(), branch.quadrants);
                match branch.layers() {
                    Some(layers) => layers.into_iter().for_each(|id| self.keep(store, (id, level))),
                    None => quadrants.into_iter().for_each(|id| self.keep(store, (id, level - 1))),
                }
            } else if next < store.branches.arena.slots() {
                if next == 1 {
                    self.held = store.marked();
                    self.is_crowded = self.is_held_current && store.is_over(15);
                }
                // Every count is cleared, so a slot that is freed now is never chosen later.
                let branch = &store.branches[next as Id];
                let (uses, level, result) = (branch.take_uses(), branch.level(), branch.result());
                let needed = if level >= L::LEVEL + COSTLY_HEIGHT { 1 } else { POPULAR_USES };
                if uses >= needed && result != Outcome::UNKNOWN && !store.is_over(8) {
                    self.keep_branch(store, next as Id);
                    match result.is_pair() {
                        true => self.keep_branch(store, result.id()),
                        false => self.keep(store, (result.id(), level - 1)),
                    }
                }
                next += 1;
            } else {
                return Phase::Forgetting(1);
            }
        }
        Phase::Choosing(next)
    }
}

fn forget<L: Leaf>(store: &Store<L>, start: usize) -> Phase {
    let end = store.branches.arena.slots().min(start + 4 * SLICE);
    for id in start as Id..end as Id {
        if store.branches.arena.is_marked(id) {
            let branch = &store.branches[id];
            let result = branch.result();
            let kept = match branch.level() == L::WINDOW_LEVEL && !result.is_pair() {
                true => store.leaves.arena.is_marked(result.id()),
                false => store.branches.arena.is_marked(result.id()),
            };
            if !kept && result != Outcome::UNKNOWN {
                branch.forget_result();
            }
        } else if store.note_bytes() > 0 {
            store.more_notes[id].0.store(0, Relaxed);
        }
    }
    if start < end { Phase::Forgetting(end) } else { Phase::Indexing }
}

impl<L: Leaf> Store<L> {
    fn used(&self) -> usize {
        self.leaves.arena.used() + self.branches.arena.used()
    }

    fn marked(&self) -> usize {
        self.leaves.arena.marked() + self.branches.arena.marked()
    }

    /// Whether more than this many sixteenths of either table are marked.
    fn is_over(&self, sixteenths: usize) -> bool {
        fn is_over<T: Item>(table: &Table<T>, sixteenths: usize) -> bool {
            table.arena.marked() + T::HEADROOM > table.arena.capacity() / 16 * sixteenths
        }
        is_over(&self.leaves, sixteenths) || is_over(&self.branches, sixteenths)
    }
}
