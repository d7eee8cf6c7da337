//! HashLife's recursion: the smaller branches whose results make up a branch's own.
//!
//! A square has 4 × 4 grandchildren, and so nine overlapping squares of half its side. Their
//! results tile its middle, 3 × 3, halfway through the time. Those nine make four overlapping
//! squares, whose results are the quadrants of its own. For a stride shorter than the longest,
//! the first round covers all the time, and the second only cuts out the middles.

use super::branch::{Branch, Quadrants};
use super::item::{EMPTY, Id};
use super::store::{Leaf, Store, Writer};
use super::work::Work;
use crate::EngineKind;
use crate::pattern::set_bits;

/// A way of working out results: HashLife's own, or StreamLife's.
pub trait Method: Copy + Send + Sync + 'static {
    /// The tree's leaves.
    type Leaf: Leaf;

    /// The engine that it makes.
    const KIND: EngineKind;
    /// Branches of this level are solved in one go, off the stack.
    const BOTTOM_LEVEL: u32;
    /// Whether it keeps two words of notes on each branch, and no populations.
    const TAKES_NOTES: bool;

    /// The first round of a branch above the bottom level.
    fn open(tools: &mut Tools<Self::Leaf>, id: Id) -> Self;

    /// The state of the recursion.
    fn round(&self) -> &Round;

    /// Takes the result of a waiting part, which has been solved.
    fn accept(&mut self, store: &Store<Self::Leaf>, index: usize, part: Id);

    /// With no part waiting, starts the next round, or else sets the result and returns true.
    fn close(&mut self, tools: &mut Tools<Self::Leaf>, id: Id) -> bool;

    /// Sets the result of a branch of the bottom level, which lies at `corner` if work is watched.
    fn solve(tools: &mut Tools<Self::Leaf>, id: Id, corner: Option<[u64; 2]>);

    /// Results that it holds beside the round's.
    fn more_results(&self) -> &[Id] {
        &[]
    }
}

/// What a worker works with.
pub struct Tools<'a, L: Leaf> {
    pub writer: Writer<'a, L>,
    pub stepper: &'a mut L::Stepper,
    pub work: &'a mut Work,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// The two layers of a pair, each by itself.
    Apart,
    Nine,
    Four,
}

#[derive(Clone, Copy)]
pub struct Round {
    /// A result, or a branch that is waiting for one.
    pub parts: [Id; 9],
    /// A bit for each part that is waiting.
    pub waiting: u32,
    pub stage: Stage,
    /// The level of the branch that they are parts of.
    pub level: u8,
}

impl Round {
    #[inline(always)]
    pub fn new(stage: Stage, level: u32) -> Self {
        Self { parts: [EMPTY; 9], waiting: 0, stage, level: level as u8 }
    }

    #[inline(always)]
    pub fn waiting(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.waiting.into()).map(|index| index as usize)
    }

    /// The level of a part that is waiting. Its result is of the level below.
    #[inline(always)]
    pub fn part_level(&self) -> u32 {
        u32::from(self.level) - u32::from(self.stage != Stage::Apart)
    }

    /// Where a part starts within the branch, modulo 2^64.
    #[inline(always)]
    pub fn offset(&self, index: usize) -> [u64; 2] {
        let eighths = match self.stage {
            Stage::Apart => [0; 2],
            Stage::Nine => [index % 3 * 2, index / 3 * 2],
            Stage::Four => [index % 2 * 2 + 1, index / 2 * 2 + 1],
        };
        eighths.map(|eighths| (eighths as u64).unbounded_shl(u32::from(self.level) - 3))
    }

    /// Where a part lies, if the branch lies at `corner`.
    pub fn corner_of(&self, index: usize, [x, y]: [u64; 2]) -> [u64; 2] {
        let [right, down] = self.offset(index);
        [x.wrapping_add(right), y.wrapping_add(down)]
    }
}

/// The quadrants of a branch's own quadrants, and of the five squares that lie between those.
#[inline(always)]
fn squares_within<L: Leaf>(store: &Store<L>, branch: &Branch) -> ([Quadrants; 4], [Quadrants; 5]) {
    let part = |index: usize| store.branches[branch.quadrants[index]].quadrants;
    let corners @ [nw, ne, sw, se] = [part(0), part(1), part(2), part(3)];
    let between = [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ];
    (corners, between)
}

/// The nine branches within a branch.
#[inline(always)]
pub fn nine<L: Leaf>(writer: &mut Writer<L>, branch: &Branch) -> [Id; 9] {
    let (level, stride) = (branch.level(), branch.stride());
    let (corners, between) = squares_within(writer.store, branch);
    let [n, w, c, e, s] = writer.branches_for(between, level - 1, stride);
    // At their longest stride, the quadrants are already the branches that are needed.
    let [nw, ne, sw, se] = match stride + 3 >= level {
        true => branch.quadrants,
        false => writer.branches_for(corners, level - 1, stride),
    };
    [nw, n, ne, w, c, e, sw, s, se]
}

#[inline(always)]
fn groups([nw, n, ne, w, c, e, sw, s, se]: [Id; 9]) -> [Quadrants; 4] {
    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
}

/// The four branches that the first round's results make, within a branch of `level`.
#[inline(always)]
pub fn four<L: Leaf>(writer: &mut Writer<L>, results: [Id; 9], level: u32) -> [Id; 4] {
    writer.branches_for(groups(results), level - 1, level)
}

/// Whether a round is a branch's last.
#[inline(always)]
pub fn is_last(stage: Stage, branch: &Branch) -> bool {
    stage == Stage::Four || branch.stride() + 2 < branch.level()
}

/// The result of a branch of `level`, from the results of its last round.
#[inline(always)]
pub fn assemble<L: Leaf>(tools: &mut Tools<L>, stage: Stage, results: [Id; 9], level: u32) -> Id {
    let Tools { writer, stepper, .. } = tools;
    let store = writer.store;
    let quadrants = if stage == Stage::Four {
        std::array::from_fn(|index| results[index])
    } else if level - 2 == L::LEVEL {
        groups(results).map(|group| writer.leaf(&L::step(stepper, store.window(group), 0)))
    } else {
        writer.branches_for(groups(results).map(|group| store.middle(group)), level - 2, level)
    };
    writer.square(quadrants, level - 1)
}
