//! A set that gives each distinct item a 32-bit number.
//!
//! Items lie in chunks and never move. A separate index finds them by hash: each bucket is one
//! cache line of twelve numbers, with a byte of each one's hash, so a search reads one bucket and
//! hardly ever a wrong item. Nothing is deleted from the index. After the table has grown, or a
//! collection has marked what to keep, it is built again, in slices.

use std::ops::{Index, IndexMut};

use crate::life::engine::hints::{positions_of, prefetch, roomy_vec};

/// An item's number.
pub type Id = u32;
/// The number of [`Item::EMPTY`].
pub const EMPTY: Id = 0;

pub trait Item: Copy {
    /// Always in the table, and never to be searched for.
    const EMPTY: Self;
    /// How many may be added after [`Table::has_room`] was true.
    const HEADROOM: usize;

    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

const BUCKET_SLOTS: usize = 12;
/// The items to a bucket when the table is full.
const BUCKET_LOAD: usize = 8;
/// Untouched pages cost nothing where there is virtual memory, which a browser lacks.
const CHUNK_BYTES: usize = if cfg!(target_pointer_width = "64") { 64 << 20 } else { 1 << 20 };
/// The slots that one slice of [`Table::reindex`] deals with.
const SLICE: usize = 1024;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// Never 0 for a slot in use. The last byte counts those slots.
    tags: [u8; 16],
    ids: [Id; BUCKET_SLOTS],
}

impl Bucket {
    #[inline(always)]
    fn candidates(&self, hash: u64) -> u32 {
        positions_of(tag_of(hash), &self.tags) & ((1 << BUCKET_SLOTS) - 1)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.tags[15].into()
    }

    #[inline(always)]
    fn push(&mut self, hash: u64, id: Id) {
        let slot = self.len();
        (self.ids[slot], self.tags[slot]) = (id, tag_of(hash));
        self.tags[15] += 1;
    }
}

#[inline(always)]
fn tag_of(hash: u64) -> u8 {
    ((hash >> 32) as u8).max(1)
}

pub struct Table<T> {
    chunks: Vec<Vec<T>>,
    index: Vec<Bucket>,
    /// A bit for each slot that the last collection kept.
    marks: Vec<u64>,
    /// The slots in use are those below this, and the marked ones.
    cursor: usize,
    len: usize,
    capacity: usize,
    /// The next slot to enter in the index, while that is being built.
    reindexing: Option<usize>,
}

impl<T: Item> Table<T> {
    /// The memory that each unit of capacity takes: the item, its share of a bucket, and its mark.
    pub const SLOT_BYTES: usize = size_of::<T>() + size_of::<Bucket>() / BUCKET_LOAD + 1;
    const CHUNK: usize = CHUNK_BYTES / size_of::<T>();

    /// A table with no capacity, which allocates nothing until it is grown.
    pub fn new() -> Self {
        let (chunks, index, marks) = Default::default();
        Self { chunks, index, marks, cursor: 0, len: 0, capacity: 0, reindexing: None }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many slots have ever been used.
    pub fn slots(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * Self::CHUNK + last.len())
    }

    pub fn bytes(&self) -> usize {
        self.slots() * size_of::<T>() + size_of_val(&self.index[..]) + size_of_val(&self.marks[..])
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len + T::HEADROOM <= self.capacity
    }

    #[inline(always)]
    fn home_of(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.index.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.index.len() { 0 } else { bucket + 1 }
    }

    /// Starts to fetch the bucket that a search for `hash` will read.
    #[inline(always)]
    pub fn prefetch_bucket(&self, hash: u64) {
        prefetch(&self.index[self.home_of(hash)]);
    }

    /// The item that a search for `hash` will most likely end at, if it is there at all. This has
    /// no branch to mispredict, so several guesses wait for their buckets together.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> Id {
        let bucket = &self.index[self.home_of(hash)];
        let slot = (bucket.candidates(hash) | 1 << (BUCKET_SLOTS - 1)).trailing_zeros();
        bucket.ids[slot as usize]
    }

    /// The number of the item that equals `item`, which is added if there is none.
    #[inline(never)]
    pub fn intern(&mut self, item: &T, hash: u64) -> Id {
        let mut place = self.home_of(hash);
        loop {
            let bucket = &self.index[place];
            let mut candidates = bucket.candidates(hash);
            while candidates != 0 {
                let id = bucket.ids[candidates.trailing_zeros() as usize];
                if self[id].is_same(item) {
                    return id;
                }
                candidates &= candidates - 1;
            }
            if bucket.len() < BUCKET_SLOTS {
                let id = self.allocate(item);
                self.index[place].push(hash, id);
                return id;
            }
            place = self.after(place);
        }
    }

    #[inline(always)]
    fn allocate(&mut self, item: &T) -> Id {
        while let Some(word) = self.marks.get(self.cursor / 64) {
            let kept = (word >> (self.cursor % 64)).trailing_ones();
            if kept == 0 {
                break;
            }
            self.cursor += kept as usize;
        }
        let slot = self.cursor;
        (self.cursor, self.len) = (slot + 1, self.len + 1);
        if slot / Self::CHUNK == self.chunks.len() {
            self.add_chunk();
        }
        let chunk = &mut self.chunks[slot / Self::CHUNK];
        match chunk.get_mut(slot % Self::CHUNK) {
            Some(old) => *old = *item,
            None => chunk.push(*item),
        }
        slot as Id
    }

    #[cold]
    fn add_chunk(&mut self) {
        let plain_bytes = if self.chunks.is_empty() { 256 << 10 } else { 0 };
        self.chunks.push(roomy_vec(Self::CHUNK, plain_bytes));
    }

    /// Raises the capacity. The table must be reindexed before the next search.
    pub fn grow(&mut self, more: usize) {
        if self.capacity == 0 {
            self.allocate(&T::EMPTY);
        }
        self.capacity += more;
        // The old index is freed first, so that the two never take memory together.
        self.index = Vec::new();
        self.index = roomy_vec(self.capacity.div_ceil(BUCKET_LOAD), 0);
        self.reindexing = Some(1);
    }

    /// Starts a collection: every item is freed unless it is marked before the table is reindexed.
    /// Until then, all of them can still be read.
    pub fn unmark_all(&mut self) {
        self.marks.clear();
        self.marks.resize(self.slots().div_ceil(64), 0);
        self.index.clear();
        (self.cursor, self.len, self.reindexing) = (0, 0, Some(1));
        self.mark(EMPTY);
    }

    /// Marks an item to be kept, and returns whether it was unmarked.
    pub fn mark(&mut self, id: Id) -> bool {
        let news = !self.is_marked(id);
        self.marks[id as usize / 64] |= 1 << (id % 64);
        self.len += usize::from(news);
        news
    }

    pub fn is_marked(&self, id: Id) -> bool {
        self.marks.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    /// Does a slice of building the index. False if there was nothing left to do.
    pub fn reindex(&mut self) -> bool {
        let Some(start) = self.reindexing else { return false };
        let buckets = self.capacity.div_ceil(BUCKET_LOAD);
        if self.index.len() < buckets {
            self.index.resize(buckets.min(self.index.len() + SLICE), Bucket::default());
            return true;
        }
        let end = self.slots().min(start + SLICE);
        self.reindexing = (end < self.slots()).then_some(end);
        let mut batch = Vec::with_capacity(SLICE);
        for id in start as Id..end as Id {
            if (id as usize) < self.cursor || self.is_marked(id) {
                let hash = self[id].hash();
                self.prefetch_bucket(hash);
                batch.push((hash, id));
            }
        }
        for (hash, id) in batch {
            let mut place = self.home_of(hash);
            while self.index[place].len() == BUCKET_SLOTS {
                place = self.after(place);
            }
            self.index[place].push(hash, id);
        }
        true
    }
}

impl<T: Item> Index<Id> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

impl<T: Item> IndexMut<Id> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}
