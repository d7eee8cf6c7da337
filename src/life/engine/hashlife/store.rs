//! Every square that the engine has seen, each stored once, with its cached result.

use std::hint::select_unpredictable;

use super::table::{EMPTY, Id, Item, Table};
use crate::life::engine::hints::{are_same, prefetch};
use crate::life::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Rows};
use crate::life::pattern::set_bits;

/// North-west, north-east, south-west and south-east: four leaves or four branches.
pub type Quadrants = [Id; 4];

/// The level of a branch whose quadrants are leaves.
pub const WINDOW_LEVEL: u32 = LEAF_LEVEL + 1;
/// The result of a branch that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Leaf(pub Rows);

impl Item for Leaf {
    const EMPTY: Self = Self([0; LEAF_SIDE]);
    const HEADROOM: usize = 16;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let pairs: &[[[u32; 2]; 2]; 8] = bytemuck::cast_ref(&self.0);
        let mut salt = 0u64;
        pairs.iter().fold(0, |hash: u64, &[a, b]| {
            salt = salt.wrapping_add(0xd6e8_feb8_6659_fd93);
            hash.wrapping_add(mix(bytemuck::cast::<_, u64>(a) ^ salt, bytemuck::cast(b)))
        })
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        are_same(&self.0, &other.0)
    }
}

/// A square and a stride, with the cached result: its centre, 2^stride generations on.
///
/// Trees are made of the branches with the longest stride, level − 2. Those with a shorter one
/// only cache their result, so every stride has a cache of its own in the one table.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Branch {
    pub quadrants: Quadrants,
    /// The result, a square of the level below, or [`UNKNOWN`].
    pub result: Id,
    pub level: u8,
    pub stride: u8,
    /// How often it was looked up since the last collection.
    pub uses: u8,
    /// 0 until it is counted. It saturates.
    pub population: u64,
}

impl Branch {
    /// A stride that is too long for the level stands for the longest.
    #[inline(always)]
    pub fn new(quadrants: Quadrants, level: u32, stride: u32) -> Self {
        let (level, stride) = (level as u8, stride.min(level - 2) as u8);
        Self { quadrants, result: UNKNOWN, level, stride, uses: 0, population: 0 }
    }

    /// The northern quadrants and the southern ones.
    #[inline(always)]
    fn halves(&self) -> [u64; 2] {
        bytemuck::cast(self.quadrants)
    }
}

impl Item for Branch {
    const EMPTY: Self =
        Self { quadrants: [EMPTY; 4], result: EMPTY, level: 0, stride: 0, uses: 0, population: 0 };
    /// Enough to pad a root by 128 levels.
    const HEADROOM: usize = 520;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = self.halves();
        mix(north ^ u64::from(self.stride) << 57, south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        let ([a, b], [c, d]) = (self.halves(), other.halves());
        ((a ^ c) | (b ^ d) == 0) & (self.level == other.level) & (self.stride == other.stride)
    }
}

/// The two halves of a wide product, folded together.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// A whole board: a square of `level`, centred on the origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Root {
    pub quadrants: Quadrants,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { quadrants: [EMPTY; 4], level: WINDOW_LEVEL };
}

/// A number names a leaf or a branch according to its level. [`EMPTY`] is empty at every level.
pub struct Store {
    pub leaves: Table<Leaf>,
    pub branches: Table<Branch>,
}

impl Store {
    pub fn new() -> Self {
        Self { leaves: Table::new(), branches: Table::new() }
    }

    /// Whether one more unit of work fits. If not, the collector must run.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.leaves.has_room() && self.branches.has_room()
    }

    #[inline(always)]
    pub fn leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is_same(&Leaf::EMPTY) { EMPTY } else { self.leaves.intern(leaf, leaf.hash()) }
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
        let question = |at: usize| Branch::new(squares[at], level, stride);
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        for (at, hash) in hashes.iter_mut().enumerate() {
            *hash = question(at).hash();
            self.branches.prefetch_bucket(*hash);
        }
        for (id, hash) in ids.iter_mut().zip(hashes) {
            *id = self.branches.guess(hash);
            prefetch(&self.branches[*id]);
        }
        let mut wrong = 0;
        for (at, id) in ids.iter_mut().enumerate() {
            let is_empty = question(at).halves() == [0; 2];
            *id = select_unpredictable(is_empty, EMPTY, *id);
            wrong |= u64::from(!is_empty & !self.branches[*id].is_same(&question(at))) << at;
        }
        for at in set_bits(wrong).map(|at| at as usize) {
            ids[at] = self.branches.intern(&question(at), hashes[at]);
        }
        ids
    }

    /// The cells of four leaves.
    #[inline(always)]
    pub fn window(&self, [nw, ne, sw, se]: Quadrants) -> [&Rows; 4] {
        [&self.leaves[nw].0, &self.leaves[ne].0, &self.leaves[sw].0, &self.leaves[se].0]
    }

    /// The quadrants of the square in the middle of four branches.
    #[inline(always)]
    pub fn middle(&self, branches: Quadrants) -> Quadrants {
        std::array::from_fn(|index| self.branches[branches[index]].quadrants[3 - index])
    }

    /// The same board in a square of `level`.
    pub fn padded(&mut self, root: Root, level: u32) -> Root {
        let quadrants = (root.level..level).fold(root.quadrants, |quadrants, level| {
            std::array::from_fn(|index| {
                let mut around = [EMPTY; 4];
                around[3 - index] = quadrants[index];
                self.square(around, level)
            })
        });
        Root { quadrants, level }
    }

    /// The same board in the smallest square that holds it.
    pub fn trimmed(&self, mut root: Root) -> Root {
        let is_hollow = |index: usize, id: Id| {
            (0..4).all(|part| part == 3 - index || self.branches[id].quadrants[part] == EMPTY)
        };
        while root.level > WINDOW_LEVEL && (0..4).all(|at| is_hollow(at, root.quadrants[at])) {
            root = Root { quadrants: self.middle(root.quadrants), level: root.level - 1 };
        }
        root
    }
}
