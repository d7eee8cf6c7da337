//! Numbered slots that several threads fill at once.
//!
//! Each thread draws free slots from its own [`Stock`], and refills that a block at a time from a
//! shared cursor, which skips the slots that the last collection marked. So a slot has one writer.
//! Nobody else knows its number until the writer publishes it with a release store, and from then
//! on it is only read, until a collection, which needs `&mut`.
#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed, dealloc, handle_alloc_error};
use std::ops::{Index, Range};
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bytemuck::Zeroable;

use super::branch::{Branch, Note};
use super::item::{EMPTY, Id};
use crate::engine::hints::advise_huge_pages;
use crate::pattern::set_bits;

/// Untouched pages cost nothing where there is virtual memory, which a browser lacks.
const CHUNK_BYTES: usize = if cfg!(target_pointer_width = "64") { 64 << 20 } else { 1 << 20 };
/// The only chunk of a small arena.
const SMALL_BYTES: usize = 512 << 10;

// SAFETY: every field is a number, a flag or an atomic one.
unsafe impl Zeroable for Branch {}
// SAFETY: it is an atomic number.
unsafe impl Zeroable for Note {}

/// One thread's free slots.
#[derive(Default)]
pub struct Stock(Vec<Id>);

struct Chunk<T> {
    memory: NonNull<u8>,
    layout: Layout,
    items: NonNull<T>,
}

// SAFETY: a chunk owns its items, as a box would.
unsafe impl<T: Send> Send for Chunk<T> {}
// SAFETY: threads read published slots, and write only those of their own stock.
unsafe impl<T: Send + Sync> Sync for Chunk<T> {}

impl<T: Zeroable> Chunk<T> {
    fn new(bytes: usize) -> Self {
        const { assert!(align_of::<T>() <= 64) };
        // With a stricter alignment, the allocator would clear every page at once.
        let layout = Layout::array::<u8>(bytes + 64).expect("a chunk is not huge");
        // SAFETY: the layout is not empty, and has 64 bytes to spare for aligning the items.
        unsafe {
            let memory =
                NonNull::new(alloc_zeroed(layout)).unwrap_or_else(|| handle_alloc_error(layout));
            advise_huge_pages(memory.as_ptr(), bytes);
            Self {
                memory,
                layout,
                items: memory.add(memory.addr().get().wrapping_neg() % 64).cast(),
            }
        }
    }
}

impl<T> Drop for Chunk<T> {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { dealloc(self.memory.as_ptr(), self.layout) };
    }
}

/// It has its cache lines to itself, so that moving it slows no reader of the other fields.
#[derive(Default)]
#[repr(align(128))]
struct Cursor {
    /// The first slot that no stock has been offered since the last collection.
    next: AtomicUsize,
    /// Whether a stock has gone short.
    is_spent: AtomicBool,
}

pub struct Arena<T> {
    chunks: Vec<Chunk<T>>,
    /// A bit for each slot that the last collection kept.
    marks: Vec<u64>,
    marked: usize,
    cursor: Cursor,
    /// The furthest that the cursor had gone before the last collection.
    slots_before: usize,
    /// A multiple of 64.
    capacity: usize,
}

impl<T: Zeroable> Arena<T> {
    const CHUNK: usize = CHUNK_BYTES / size_of::<T>();

    /// An arena with no capacity, which allocates nothing until it is grown.
    pub fn new() -> Self {
        let (chunks, marks) = Default::default();
        let cursor = Cursor { is_spent: true.into(), ..Cursor::default() };
        Self { chunks, marks, marked: 0, cursor, slots_before: 0, capacity: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The slots below this have been offered to a stock since the last collection.
    pub fn offered(&self) -> usize {
        self.cursor.next.load(Relaxed).min(self.capacity)
    }

    /// How many slots have ever been used.
    pub fn slots(&self) -> usize {
        self.slots_before.max(self.offered())
    }

    /// How many slots are in use, or in a stock.
    pub fn used(&self) -> usize {
        let later = self.marks.iter().skip(self.offered() / 64);
        self.offered() + later.map(|word| word.count_ones() as usize).sum::<usize>()
    }

    /// The slots among `ids` that are in use, or have been given back.
    pub fn in_use(&self, ids: Range<usize>) -> impl Iterator<Item = Id> {
        let offered = self.offered() as Id;
        (ids.start as Id..ids.end as Id).filter(move |&id| id < offered || self.is_marked(id))
    }

    pub fn bytes(&self) -> usize {
        self.slots() * size_of::<T>() + size_of_val(&self.marks[..])
    }

    /// Whether work has to wait for growth or a collection.
    pub fn is_full(&self) -> bool {
        self.cursor.is_spent.load(Relaxed)
    }

    /// Whether `stock` has this many slots, after taking more if need be.
    #[inline(always)]
    pub fn has_room(&self, stock: &mut Stock, slots: usize) -> bool {
        stock.0.len() >= slots || self.refill(stock, slots)
    }

    #[inline(never)]
    fn refill(&self, stock: &mut Stock, slots: usize) -> bool {
        let block = 64 * (self.capacity >> 14).clamp(1, 16);
        while stock.0.len() < slots {
            let start = self.cursor.next.fetch_add(block, Relaxed);
            if start >= self.capacity {
                self.cursor.is_spent.store(true, Relaxed);
                return false;
            }
            for first in (start..self.capacity.min(start + block)).step_by(64).rev() {
                let kept = self.marks.get(first / 64).map_or(u64::from(first == 0), |&word| word);
                stock.0.extend(set_bits(!kept.reverse_bits()).map(|bit| first as Id + 63 - bit));
            }
        }
        true
    }

    #[inline(always)]
    fn slot(&self, id: Id) -> NonNull<T> {
        debug_assert!((id as usize) < self.capacity);
        // SAFETY: numbers come from this arena's stocks, and the chunks cover its capacity.
        unsafe {
            let chunk = self.chunks.get_unchecked(id as usize / Self::CHUNK);
            chunk.items.add(id as usize % Self::CHUNK)
        }
    }

    /// Puts `item` in a slot from `stock`, which has one of this arena's.
    #[inline(always)]
    pub fn add(&self, stock: &mut Stock, item: T) -> Id {
        let id = stock.0.pop().expect("room was checked");
        // SAFETY: the slot was in this stock alone, and its number has not been published.
        unsafe { self.slot(id).write(item) };
        id
    }

    /// Empties a stock, as must be done before growth or a collection. Its slots are cleared, so
    /// that what they once held is not taken for an item.
    pub fn take_back(&mut self, stock: &mut Stock) {
        while !stock.0.is_empty() {
            self.add(stock, T::zeroed());
        }
    }

    /// Raises the capacity by a multiple of 64.
    pub fn grow(&mut self, more: usize) {
        self.cursor = Cursor { next: self.offered().into(), ..Cursor::default() };
        let (old, small) = (self.capacity, SMALL_BYTES / size_of::<T>());
        self.capacity += more;
        if old == 0 {
            self.chunks = vec![Chunk::new(SMALL_BYTES)];
        }
        if old <= small && small < self.capacity {
            let full = Chunk::new(CHUNK_BYTES);
            // SAFETY: both chunks have room for `old` items, and nothing has borrowed any.
            unsafe { self.chunks[0].items.copy_to_nonoverlapping(full.items, old) };
            self.chunks[0] = full;
        }
        self.chunks.resize_with(self.capacity.div_ceil(Self::CHUNK), || Chunk::new(CHUNK_BYTES));
    }

    /// Starts a collection: every slot is free unless it is marked before the next refill. Until
    /// then, all of them can still be read.
    pub fn unmark_all(&mut self) {
        self.slots_before = self.slots().max(1);
        self.marks.clear();
        self.marks.resize(self.slots_before.div_ceil(64), 0);
        (self.cursor, self.marked) = Default::default();
        self.mark(EMPTY);
    }

    /// Marks an item to be kept, and returns whether it was unmarked.
    pub fn mark(&mut self, id: Id) -> bool {
        let news = !self.is_marked(id);
        self.marks[id as usize / 64] |= 1 << (id % 64);
        self.marked += usize::from(news);
        news
    }

    pub fn is_marked(&self, id: Id) -> bool {
        self.marks.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    /// How many slots the collection has marked.
    pub fn marked(&self) -> usize {
        self.marked
    }
}

impl<T: Zeroable> Index<Id> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        // SAFETY: a slot holds zeros or an item, and one whose number is known is not written.
        unsafe { self.slot(id).as_ref() }
    }
}
