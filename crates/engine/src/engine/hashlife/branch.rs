//! A square above the leaves, with what is cached about it.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, AtomicU64};

use super::item::{EMPTY, Id, Item};

/// North-west, north-east, south-west and south-east: four leaves or four branches.
pub type Quadrants = [Id; 4];

/// The two highest bits of a number are left for an [`Outcome`].
pub const MOST_ITEMS: usize = (1 << 30) - 64;
/// A result is worth keeping if it was used this often, which is more than its neighbours account
/// for. Counting stops there, so threads do not keep writing to the branches that they all read.
pub const POPULAR_USES: u8 = 6;
/// In place of the southern quadrants, it marks a pair.
const PAIR: Id = Id::MAX;

/// A result. In HashLife it is just a square's number. StreamLife has two layers, and uses the
/// highest bits to say that the square is in the upper one, or is a pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outcome(pub Id);

impl Outcome {
    pub const UNKNOWN: Self = Self(Id::MAX);
    const UPPER: Id = 1 << 30;
    const PAIR: Id = 2 << 30;

    pub fn upper(square: Id) -> Self {
        Self(square | Self::UPPER)
    }

    pub fn pair(pair: Id) -> Self {
        Self(pair | Self::PAIR)
    }

    pub fn id(self) -> Id {
        self.0 & (Self::UPPER - 1)
    }

    pub fn is_upper(self) -> bool {
        self.0 & Self::UPPER != 0
    }

    pub fn is_pair(self) -> bool {
        self.0 & Self::PAIR != 0
    }
}

/// A square and a stride, with the cached result: its centre, 2^stride generations on.
///
/// Trees are made of the branches with the longest stride, level − 2. Those with a shorter one
/// only cache their result, so every stride has a cache of its own in the one table.
///
/// A *pair* stands for two squares of its own level and stride, one laid over the other.
#[repr(C, align(32))]
pub struct Branch {
    pub quadrants: Quadrants,
    result: AtomicU32,
    level: u8,
    stride: u8,
    /// How often it was looked up since the last collection.
    uses: AtomicU8,
    /// Whether a worker has begun on its result.
    is_claimed: AtomicBool,
    /// 0 until it is known: the population in HashLife, and the lanes in StreamLife.
    pub note: AtomicU64,
}

impl Branch {
    /// A stride that is too long for the level stands for the longest.
    #[inline(always)]
    pub fn new(quadrants: Quadrants, level: u32, stride: u32) -> Self {
        let (level, stride) = (level as u8, stride.min(level - 2) as u8);
        let (uses, is_claimed, note) = Default::default();
        Self { quadrants, result: Outcome::UNKNOWN.0.into(), level, stride, uses, is_claimed, note }
    }

    /// What a pair has in place of quadrants.
    #[inline(always)]
    pub fn pairing([lower, upper]: [Id; 2]) -> Quadrants {
        [lower, upper, PAIR, PAIR]
    }

    /// The lower and upper squares, if this is a pair.
    #[inline(always)]
    pub fn layers(&self) -> Option<[Id; 2]> {
        let [lower, upper, mark, _] = self.quadrants;
        (mark == PAIR).then_some([lower, upper])
    }

    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.level.into()
    }

    #[inline(always)]
    pub fn stride(&self) -> u32 {
        self.stride.into()
    }

    #[inline(always)]
    pub fn result(&self) -> Outcome {
        Outcome(self.result.load(Acquire))
    }

    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.result() != Outcome::UNKNOWN
    }

    /// Two workers may both get here, and either's result will do.
    #[inline(always)]
    pub fn set_result(&self, result: Outcome) {
        self.result.store(result.0, Release);
    }

    pub fn forget_result(&self) {
        self.set_result(Outcome::UNKNOWN);
        self.is_claimed.store(false, Relaxed);
    }

    /// Whether no worker had begun on it. A claim only saves work, so a rare double one is harmless,
    /// and cheaper than a locked instruction.
    #[inline(always)]
    pub fn claim(&self) -> bool {
        let is_free = !self.is_claimed.load(Relaxed);
        if is_free {
            self.is_claimed.store(true, Relaxed);
        }
        is_free
    }

    #[inline(always)]
    pub fn count_use(&self) {
        let (uses, nowhere) = (self.uses.load(Relaxed), AtomicU8::new(0));
        let count = select_unpredictable(uses < POPULAR_USES, &self.uses, &nowhere);
        count.store(uses.wrapping_add(1), Relaxed);
    }

    pub fn take_uses(&self) -> u8 {
        let uses = self.uses.load(Relaxed);
        self.uses.store(0, Relaxed);
        uses
    }
}

/// A second word of notes on a branch, which has no room for it.
pub struct Note(pub AtomicU64);

/// The northern quadrants and the southern ones.
#[inline(always)]
fn halves(quadrants: Quadrants) -> [u64; 2] {
    bytemuck::cast(quadrants)
}

impl Item for Branch {
    /// Enough for any one turn of a worker.
    const HEADROOM: usize = 40;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = halves(self.quadrants);
        mix(north ^ u64::from(self.stride) << 57, south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        let ([a, b], [c, d]) = (halves(self.quadrants), halves(other.quadrants));
        ((a ^ c) | (b ^ d) == 0) & (self.level == other.level) & (self.stride == other.stride)
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        halves(self.quadrants) == halves([EMPTY; 4])
    }
}

/// The two halves of a wide product, folded together.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}
