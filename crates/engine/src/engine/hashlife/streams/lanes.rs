//! The diagonals that some cells come near.
//!
//! They are kept in two forms, each of which fits in a few bits at any scale. A `Comb` tells apart a
//! few streams that lie between each other. A `Band` tells apart wide bundles of them.

use std::ops::BitOr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::cast;

use crate::engine::hashlife::bit_leaf::BitLeaf;
use crate::engine::hashlife::item::Id;
use crate::engine::hashlife::store::Store;

/// Two cells that are neighbours of one cell are at most this many diagonals apart.
const REACH: u16 = 4;

/// A bit for each tooth of eight diagonals, modulo 32. Squares lie at multiples of eight, so a
/// move is a rotation.
type Comb = u32;

/// The comb of some diagonals, and of those within reach after them.
#[inline(always)]
fn comb_over(diagonals: u128) -> Comb {
    (0..).zip(diagonals.to_le_bytes()).fold(0, |comb, (tooth, byte)| {
        comb | (u32::from(byte != 0) | u32::from(byte >> (8 - REACH) != 0) << 1) << tooth
    })
}

/// A run of diagonals, numbered modulo 2^16 so that it is as small in a square of any size.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Band {
    start: u16,
    /// The greatest stands for every diagonal.
    width: u16,
}

impl Band {
    /// The band of some diagonals, and of those within reach after them.
    #[inline(always)]
    fn over(diagonals: u128) -> Self {
        let Some(last) = diagonals.checked_ilog2() else { return Self::default() };
        let start = diagonals.trailing_zeros() as u16;
        Self { start, width: last as u16 + 1 + REACH - start }
    }

    /// The width that it would need to cover `other` too.
    #[inline(always)]
    fn width_to(self, other: Self) -> u16 {
        other.start.wrapping_sub(self.start).saturating_add(other.width).max(self.width)
    }

    /// The narrowest band that covers both.
    #[inline(always)]
    fn with(self, other: Self) -> Self {
        if self.width == 0 || other.width == 0 {
            return if self.width == 0 { other } else { self };
        }
        let [ours, theirs] = [self.width_to(other), other.width_to(self)];
        Self {
            start: if ours <= theirs { self.start } else { other.start },
            width: ours.min(theirs),
        }
    }

    /// Whether it ends before `other` starts.
    #[inline(always)]
    fn ends_before(self, other: Self) -> bool {
        self.width < u16::MAX && self.width <= other.start.wrapping_sub(self.start)
    }
}

/// The diagonals x − y and x + y. Cells whose lanes are clear of each other have no neighbour in common.
#[derive(Clone, Copy, Default)]
pub struct Lanes {
    combs: [Comb; 2],
    bands: [Band; 2],
}

impl Lanes {
    /// The lanes of up to 64 × 64 cells.
    #[inline(always)]
    pub fn of(rows: &[u64; 64]) -> Self {
        let (mut falling, mut rising) = (0u128, 0u128);
        for y in 0..64 {
            falling = falling << 1 | u128::from(rows[y]);
            rising = rising << 1 | u128::from(rows[63 - y]);
        }
        Self { combs: [falling, rising].map(comb_over), bands: [falling, rising].map(Band::over) }
    }

    /// What is known of a branch's lanes. If it is solved, they include those of every cell that
    /// its result depends on.
    #[inline(always)]
    pub fn read(store: &Store<BitLeaf>, id: Id) -> Self {
        let combs = cast(store.branches[id].note.load(Acquire));
        Self { combs, bands: cast(store.more_notes[id].0.load(Relaxed)) }
    }

    /// Adds them to what is known of a branch's lanes, which never shrink.
    pub fn add_to(self, store: &Store<BitLeaf>, id: Id) {
        let widen = |old| cast((Self { bands: cast(old), ..self } | self).bands);
        store.more_notes[id].0.update(Relaxed, Relaxed, widen);
        store.branches[id].note.fetch_or(cast(self.combs), Release);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.combs == [0; 2]
    }

    /// Whether nothing can be clear of them.
    pub fn is_everything(self) -> bool {
        self.combs == [Comb::MAX; 2] && self.bands.iter().all(|band| band.width == u16::MAX)
    }

    /// The lanes of the same cells, moved right and down by multiples of eight.
    #[inline(always)]
    pub fn moved(mut self, [x, y]: [u64; 2]) -> Self {
        for (axis, shift) in [x.wrapping_sub(y), x.wrapping_add(y)].into_iter().enumerate() {
            self.combs[axis] = self.combs[axis].rotate_left(shift as u32 / 8);
            self.bands[axis].start = self.bands[axis].start.wrapping_add(shift as u16);
        }
        self
    }

    /// Whether there is a direction in which the two share no diagonal.
    #[inline(always)]
    pub fn is_clear_of(self, other: Self) -> bool {
        (0..2).any(|axis| {
            let [ours, theirs] = [self.bands[axis], other.bands[axis]];
            self.combs[axis] & other.combs[axis] == 0
                || ours.ends_before(theirs) && theirs.ends_before(ours)
        })
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(mut self, other: Self) -> Self {
        for axis in 0..2 {
            self.combs[axis] |= other.combs[axis];
            self.bands[axis] = self.bands[axis].with(other.bands[axis]);
        }
        self
    }
}
