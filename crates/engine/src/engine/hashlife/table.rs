//! A set that gives each distinct item a 32-bit number, and that many threads add to at once.
//!
//! Items lie in an `Arena`. A separate index finds them by hash: each bucket is one cache line of
//! twelve numbers, with a byte of each one's hash, so a search reads one bucket and hardly ever a
//! wrong item. A search writes nothing, and adding an item locks only its own bucket.
//!
//! Nothing is deleted from the index. After the table has grown, or a collection has marked what to
//! keep, it is built again, in slices.

use std::ops::{Index, Range};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::arena::{Arena, Stock};
use super::item::{Id, Item};
use crate::engine::hints::{positions_of, prefetch, roomy_vec};
use crate::threads::ThreadPool;

const BUCKET_SLOTS: usize = 12;
/// The items to a bucket when the table is full.
const BUCKET_LOAD: usize = 8;
/// The slots that are entered in the index in one go.
const BATCH: usize = 1024;
/// The batches in a thread's share of one slice of [`Table::reindex`], if there are several threads.
const SHARED_BATCHES: usize = 48;

#[derive(Default)]
#[repr(C, align(64))]
pub struct Bucket {
    tags: [AtomicU64; 2],
    ids: [AtomicU32; BUCKET_SLOTS],
}

/// A bucket's sixteen first bytes, as they were at some moment: a tag for each slot, which is never 0
/// for one in use, and then the lock and the count of slots in use.
#[derive(Clone, Copy)]
struct Tags([u64; 2]);

impl Tags {
    const LOCKED: u64 = 1 << 55;
    const COUNT_SHIFT: u32 = 56;

    #[inline(always)]
    fn candidates(self, hash: u64) -> u32 {
        let bytes = bytemuck::cast(self.0.map(u64::to_le));
        positions_of(tag_of(hash), &bytes) & ((1 << BUCKET_SLOTS) - 1)
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.0[1] >> Self::COUNT_SHIFT) as usize
    }
}

impl Bucket {
    /// The item that a search for `hash` will most likely end at, if it is there at all. This has
    /// no branch to mispredict, so several guesses wait for their buckets together.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> Id {
        let slot = (self.tags().candidates(hash) | 1 << (BUCKET_SLOTS - 1)).trailing_zeros();
        self.ids[slot as usize].load(Acquire)
    }

    #[inline(always)]
    fn tags(&self) -> Tags {
        let last = self.tags[1].load(Acquire);
        Tags([self.tags[0].load(Acquire), last])
    }

    /// Locks the bucket, unless it has changed since it had `tags`.
    #[inline(always)]
    fn lock(&self, Tags([_, last]): Tags) -> bool {
        let (free, locked) = (last & !Tags::LOCKED, last | Tags::LOCKED);
        last == free && self.tags[1].compare_exchange(free, locked, Acquire, Relaxed).is_ok()
    }

    /// Publishes an item, and unlocks the bucket.
    #[inline(always)]
    fn push(&self, tags: Tags, hash: u64, id: Id) {
        let tag = u128::from(tag_of(hash)) << (8 * tags.len());
        self.ids[tags.len()].store(id, Release);
        self.tags[0].store(tags.0[0] | tag as u64, Release);
        self.tags[1].store((tags.0[1] | (tag >> 64) as u64) + (1 << Tags::COUNT_SHIFT), Release);
    }
}

#[inline(always)]
fn tag_of(hash: u64) -> u8 {
    ((hash >> 32) as u8).max(1)
}

/// What one thread needs to add to a table.
#[derive(Default)]
pub struct Adder {
    pub stock: Stock,
    /// Whether other threads may be adding too. One that is alone takes no locks.
    pub is_shared: bool,
    /// How often another thread was at the same bucket.
    pub clashes: u64,
}

pub struct Table<T> {
    pub arena: Arena<T>,
    index: Vec<Bucket>,
    /// The next slot to enter in the index, while that is being built.
    reindexing: Option<usize>,
}

impl<T: Item> Table<T> {
    /// The memory that each unit of capacity takes: the item, its share of a bucket, and its mark.
    pub const SLOT_BYTES: usize = size_of::<T>() + size_of::<Bucket>() / BUCKET_LOAD + 1;

    pub fn new() -> Self {
        Self { arena: Arena::new(), index: Vec::new(), reindexing: None }
    }

    pub fn bytes(&self) -> usize {
        self.arena.bytes() + size_of_val(&self.index[..])
    }

    #[inline(always)]
    pub fn has_room(&self, adder: &mut Adder) -> bool {
        self.arena.has_room(&mut adder.stock, T::HEADROOM)
    }

    #[inline(always)]
    fn home_of(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.index.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.index.len() { 0 } else { bucket + 1 }
    }

    /// The bucket that a search for `hash` reads first.
    #[inline(always)]
    pub fn bucket(&self, hash: u64) -> &Bucket {
        &self.index[self.home_of(hash)]
    }

    /// The number of the item that equals `item`, which is added if there is none.
    #[inline(always)]
    pub fn intern(&self, adder: &mut Adder, item: T, hash: u64) -> Id {
        let mut place = self.home_of(hash);
        loop {
            let bucket = &self.index[place];
            let tags = bucket.tags();
            let mut candidates = tags.candidates(hash);
            while candidates != 0 {
                let id = bucket.ids[candidates.trailing_zeros() as usize].load(Acquire);
                if self[id].is_same(&item) {
                    return id;
                }
                candidates &= candidates - 1;
            }
            if tags.len() >= BUCKET_SLOTS {
                place = self.after(place);
            } else if !adder.is_shared || bucket.lock(tags) {
                let id = self.arena.add(&mut adder.stock, item);
                bucket.push(tags, hash, id);
                return id;
            } else {
                // The other thread may be adding this very item, so search again.
                adder.clashes += 1;
                std::thread::yield_now();
            }
        }
    }

    /// Raises the capacity by a multiple of 64. The table must be reindexed before the next search.
    pub fn grow(&mut self, more: usize) {
        self.arena.grow(more);
        // The old index is freed first, so that the two never take memory together.
        self.index = Vec::new();
        self.index = roomy_vec(self.arena.capacity() / BUCKET_LOAD);
        self.reindexing = Some(1);
    }

    /// Starts a collection: every item is freed unless it is marked before the table is reindexed.
    pub fn unmark_all(&mut self) {
        self.arena.unmark_all();
        self.index.clear();
        self.reindexing = Some(1);
    }

    /// Does a slice of building the index, if any is left, and says how many batches each thread had.
    pub fn reindex(&mut self, pool: &mut ThreadPool) -> Option<usize> {
        let start = self.reindexing?;
        let (buckets, slots) = (self.arena.capacity() / BUCKET_LOAD, self.arena.slots());
        if self.index.len() < buckets {
            self.index.resize_with(buckets.min(self.index.len() + BATCH), Bucket::default);
            return Some(1);
        }
        let threads = if slots > start + SHARED_BATCHES / 2 * BATCH { pool.size() } else { 1 };
        let end = slots.min(start + BATCH * if threads > 1 { threads * SHARED_BATCHES } else { 1 });
        self.reindexing = (end < slots).then_some(end);
        let next = AtomicUsize::new(start);
        pool.run(&mut vec![(); threads], |_, ()| {
            while let Some(start) = Some(next.fetch_add(BATCH, Relaxed)).filter(|&it| it < end) {
                self.enter(start..end.min(start + BATCH), threads > 1);
            }
        });
        Some(end.saturating_sub(start).div_ceil(threads * BATCH).max(1))
    }

    /// Enters the items in some slots, none of which is in the index.
    fn enter(&self, slots: Range<usize>, is_shared: bool) {
        let mut batch = Vec::with_capacity(BATCH);
        for id in self.arena.in_use(slots).filter(|&id| !self[id].is_empty()) {
            let hash = self[id].hash();
            prefetch(self.bucket(hash));
            batch.push((hash, id));
        }
        for (hash, id) in batch {
            let mut place = self.home_of(hash);
            loop {
                let bucket = &self.index[place];
                let tags = bucket.tags();
                if tags.len() >= BUCKET_SLOTS {
                    place = self.after(place);
                } else if !is_shared || bucket.lock(tags) {
                    break bucket.push(tags, hash, id);
                }
            }
        }
    }
}

impl<T: Item> Index<Id> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.arena[id]
    }
}
