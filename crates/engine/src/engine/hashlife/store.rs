//! Every square that the engine has seen, each stored once, with its cached result.

use std::hint::select_unpredictable;

use super::arena::Arena;
use super::branch::{Branch, Note, Outcome, Quadrants};
use super::item::{EMPTY, Id, Item};
use super::table::{Adder, Table};
use crate::Rule;
use crate::engine::capabilities::Feature;
use crate::engine::hints::prefetch;
use crate::pattern::node::{Node, Rows};
use crate::pattern::{MIN_ROOT_LEVEL, set_bits};

/// The smallest square that the store holds, and how four of them are stepped.
pub trait Leaf: Item + bytemuck::Pod {
    /// It is 2^LEVEL cells a side.
    const LEVEL: u32;
    /// The level of a branch whose quadrants are leaves.
    const WINDOW_LEVEL: u32 = Self::LEVEL + 1;
    /// The effort of stepping one window, where a turn of the stack's loop is 1.
    const WINDOW_EFFORT: u64;
    /// The rough cost of a new part of the board, relative to Life.
    const SLOWNESS: f64;
    /// What the rules that it runs may need.
    const FEATURES: &[Feature];

    /// A rule, made ready to step windows.
    type Stepper: Send + Sync;

    /// Prepares `rule`.
    fn stepper(rule: &Rule) -> Self::Stepper;

    /// The middle of four leaves, up to half a leaf's side in generations on.
    fn step(stepper: &mut Self::Stepper, leaves: [&Self; 4], generations: u32) -> Self;

    /// The cells that are not in state 0, in the corner of a pattern's leaf.
    fn rows(&self) -> Rows;

    /// The cells of two leaves that have no live cell in common.
    #[inline(always)]
    fn with(mut self, other: &Self) -> Self {
        let pairs = bytemuck::bytes_of_mut(&mut self).iter_mut().zip(bytemuck::bytes_of(other));
        pairs.for_each(|(byte, other)| *byte |= other);
        self
    }

    /// Asks for its memory to be cached.
    fn prefetch(&self) {
        prefetch(self);
    }

    /// The square that a pattern's leaf is.
    fn import(writer: &mut Writer<Self>, leaf: &Node) -> Id;

    /// The reverse.
    fn export(store: &Store<Self>, square: Id) -> Node;
}

/// A square of `level`, centred on the origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Root {
    pub quadrants: Quadrants,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { quadrants: [EMPTY; 4], level: MIN_ROOT_LEVEL };
}

/// A number names a leaf or a branch according to its level. [`EMPTY`] is empty at every level.
pub struct Store<L> {
    pub leaves: Table<L>,
    pub branches: Table<Branch>,
    /// One for each branch, under the same number, if the store `has_more_notes`.
    pub more_notes: Arena<Note>,
    has_more_notes: bool,
    /// Whether a collection may be near. Until then uses are not counted, since threads that write to
    /// the branches that they all read slow each other down.
    pub counts_uses: bool,
}

impl<L: Leaf> Store<L> {
    pub fn new(has_more_notes: bool) -> Self {
        let (leaves, branches) = (Table::new(), Table::new());
        Self { leaves, branches, more_notes: Arena::new(), has_more_notes, counts_uses: false }
    }

    #[inline(always)]
    pub fn count_use(&self, branch: &Branch) {
        if self.counts_uses {
            branch.count_use();
        }
    }

    /// The memory that a branch has in `more_notes`.
    pub fn note_bytes(&self) -> usize {
        if self.has_more_notes { size_of::<Note>() } else { 0 }
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes()
            + self.branches.bytes()
            + self.branches.arena.slots() * self.note_bytes()
    }

    /// Whether the collector must run.
    pub fn is_full(&self) -> bool {
        self.leaves.arena.is_full() || self.branches.arena.is_full()
    }

    /// Empties a thread's stocks, as must be done before the collector runs.
    pub fn take_back(&mut self, adders: &mut Adders) {
        self.leaves.arena.take_back(&mut adders.leaves.stock);
        self.branches.arena.take_back(&mut adders.branches.stock);
    }

    /// The cells of four leaves.
    #[inline(always)]
    pub fn window(&self, [nw, ne, sw, se]: Quadrants) -> [&L; 4] {
        [&self.leaves[nw], &self.leaves[ne], &self.leaves[sw], &self.leaves[se]]
    }

    /// The quadrants of the square in the middle of four branches.
    #[inline(always)]
    pub fn middle(&self, branches: Quadrants) -> Quadrants {
        std::array::from_fn(|index| self.branches[branches[index]].quadrants[3 - index])
    }

    /// The lower and upper squares of a result.
    #[inline(always)]
    pub fn layers(&self, outcome: Outcome) -> [Id; 2] {
        match outcome.id() {
            pair if outcome.is_pair() => [0, 1].map(|layer| self.branches[pair].quadrants[layer]),
            upper if outcome.is_upper() => [EMPTY, upper],
            lower => [lower, EMPTY],
        }
    }

    /// The board that a square of `level` holds, in the smallest square that holds it.
    pub fn trimmed(&self, square: Id, level: u32) -> Root {
        let is_hollow = |index: usize, id: Id| {
            (0..4).all(|part| part == 3 - index || self.branches[id].quadrants[part] == EMPTY)
        };
        if square == EMPTY {
            return Root::EMPTY;
        }
        let mut root = Root { quadrants: self.branches[square].quadrants, level };
        while root.level > MIN_ROOT_LEVEL && (0..4).all(|at| is_hollow(at, root.quadrants[at])) {
            root = Root { quadrants: self.middle(root.quadrants), level: root.level - 1 };
        }
        root
    }
}

/// What one thread needs to add to the store.
#[derive(Default)]
pub struct Adders {
    leaves: Adder,
    branches: Adder,
}

impl Adders {
    /// How often another thread was at the same bucket.
    pub fn clashes(&self) -> u64 {
        self.leaves.clashes + self.branches.clashes
    }
}

/// One thread's way of adding to the store.
pub struct Writer<'a, L> {
    pub store: &'a Store<L>,
    adders: &'a mut Adders,
}

impl<'a, L: Leaf> Writer<'a, L> {
    /// Other threads may write at the same time only if all of them say that it `is_shared`.
    pub fn new(store: &'a Store<L>, adders: &'a mut Adders, is_shared: bool) -> Self {
        (adders.leaves.is_shared, adders.branches.is_shared) = (is_shared, is_shared);
        Self { store, adders }
    }

    /// Whether one more unit of work fits. If not, the collector must run.
    #[inline(always)]
    pub fn has_room(&mut self) -> bool {
        self.store.leaves.has_room(&mut self.adders.leaves)
            && self.store.branches.has_room(&mut self.adders.branches)
    }

    #[inline(always)]
    pub fn leaf(&mut self, leaf: &L) -> Id {
        self.hashed_leaf(leaf, leaf.hash())
    }

    #[inline(never)]
    pub fn hashed_leaf(&mut self, leaf: &L, hash: u64) -> Id {
        match leaf.is_empty() {
            true => EMPTY,
            false => self.store.leaves.intern(&mut self.adders.leaves, *leaf, hash),
        }
    }

    /// The square of `level` with these quadrants.
    #[inline(always)]
    pub fn square(&mut self, quadrants: Quadrants, level: u32) -> Id {
        let [id] = self.branches_for([quadrants], level, level);
        id
    }

    /// The branches for several squares. Each pass over them prefetches what the next one
    /// needs, so that their cache misses overlap.
    #[inline(always)]
    pub fn branches_for<const N: usize>(
        &mut self,
        squares: [Quadrants; N],
        level: u32,
        stride: u32,
    ) -> [Id; N] {
        let branches = &self.store.branches;
        let question = |at: usize| Branch::new(squares[at], level, stride);
        // Addresses are kept, since the compiler would work them out again after each atomic load.
        let (mut hashes, mut buckets) = ([0; N], [branches.bucket(0); N]);
        for at in 0..N {
            hashes[at] = question(at).hash();
            buckets[at] = branches.bucket(hashes[at]);
            prefetch(buckets[at]);
        }
        let (mut ids, mut guesses) = ([EMPTY; N], [&branches[EMPTY]; N]);
        for at in 0..N {
            let is_empty = question(at).is_empty();
            ids[at] = select_unpredictable(is_empty, EMPTY, buckets[at].guess(hashes[at]));
            guesses[at] = &branches[ids[at]];
            prefetch(guesses[at]);
        }
        let mut wrong = 0;
        for (at, guess) in guesses.into_iter().enumerate() {
            wrong |= u64::from(!question(at).is_empty() & !guess.is_same(&question(at))) << at;
        }
        for at in set_bits(wrong).map(|at| at as usize) {
            ids[at] = self.branch(&squares[at], level, stride, hashes[at]);
        }
        ids
    }

    #[inline(never)]
    fn branch(&mut self, quadrants: &Quadrants, level: u32, stride: u32, hash: u64) -> Id {
        let branch = Branch::new(*quadrants, level, stride);
        self.store.branches.intern(&mut self.adders.branches, branch, hash)
    }

    /// The branch for two of `level` and `stride` together: a pair, unless one is empty.
    pub fn overlay(&mut self, layers: [Id; 2], level: u32, stride: u32) -> Id {
        match layers {
            [alone, EMPTY] | [EMPTY, alone] => alone,
            _ => self.branches_for([Branch::pairing(layers)], level, stride)[0],
        }
    }

    /// The same board in a square of the next level.
    pub fn padded(&mut self, root: Root) -> Root {
        let quadrants = std::array::from_fn(|index| {
            let mut around = [EMPTY; 4];
            around[3 - index] = root.quadrants[index];
            self.square(around, root.level)
        });
        Root { quadrants, level: root.level + 1 }
    }
}
