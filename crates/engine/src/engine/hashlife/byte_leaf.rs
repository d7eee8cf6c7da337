//! The leaf for more than two states: 4 × 4 bytes. Such cells are stepped one at a time, so a small
//! leaf, which repeats more often, pays.

use bytemuck::{Pod, Zeroable};

use super::branch::mix;
use super::item::{EMPTY, Id, Item};
use super::store::{Leaf, Store, Writer};
use crate::Rule;
use crate::engine::capabilities::Feature;
use crate::engine::memo::Memo;
use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use crate::pattern::states::States;

const SIDE: usize = 4;
const WINDOW_SIDE: usize = 2 * SIDE;

/// A byte for each cell's state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct ByteLeaf([[u8; SIDE]; SIDE]);

impl Item for ByteLeaf {
    /// Enough to import one of a pattern's leaves.
    const HEADROOM: usize = (LEAF_SIDE / SIDE).pow(2);

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = bytemuck::cast(self.0);
        mix(north, south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Leaf for ByteLeaf {
    const LEVEL: u32 = SIDE.ilog2();
    const WINDOW_EFFORT: u64 = 1;
    const SLOWNESS: f64 = 20.0;
    const FEATURES: &[Feature] = &[Feature::NotLifeLike, Feature::StatePlanes, Feature::StateTable];

    type Stepper = Memo;

    fn stepper(rule: &Rule) -> Memo {
        Memo::new(rule)
    }

    #[inline(always)]
    fn step(memo: &mut Memo, leaves: [&Self; 4], generations: u32) -> Self {
        // The memo reads a byte past the last neighbour.
        let mut cells = [[0; WINDOW_SIDE + 1]; WINDOW_SIDE];
        for (index, leaf) in leaves.into_iter().enumerate() {
            for (row, from) in cells[index / 2 * SIDE..].iter_mut().zip(&leaf.0) {
                row[index % 2 * SIDE..][..SIDE].copy_from_slice(from);
            }
        }
        for left in (0..generations as usize).rev() {
            let (old, span) = (cells, SIDE / 2 - left..WINDOW_SIDE - SIDE / 2 + left);
            for y in span.clone() {
                let rows = [y - 1, y, y + 1].map(|y| &old[y][span.start - 1..]);
                memo.step_row(rows, &mut cells[y][span.clone()]);
            }
        }
        Self(std::array::from_fn(|y| std::array::from_fn(|x| cells[SIDE / 2 + y][SIDE / 2 + x])))
    }

    fn rows(&self) -> Rows {
        let bits =
            |row: &[u8; SIDE]| row.iter().rev().fold(0, |bits, &it| bits << 1 | u32::from(it > 0));
        std::array::from_fn(|y| self.0.get(y).map_or(0, bits))
    }

    fn import(writer: &mut Writer<Self>, leaf: &Node) -> Id {
        fn square(writer: &mut Writer<ByteLeaf>, states: &States, start: usize, level: u32) -> Id {
            if level == ByteLeaf::LEVEL {
                let row = |y| std::array::from_fn(|x| states[start + y * LEAF_SIDE + x]);
                return writer.leaf(&ByteLeaf(std::array::from_fn(row)));
            }
            let quadrants =
                offsets(level).map(|offset| square(writer, states, start + offset, level - 1));
            writer.square(quadrants, level)
        }
        square(writer, &leaf.states(), 0, LEAF_LEVEL)
    }

    fn export(store: &Store<Self>, square: Id) -> Node {
        fn copy(store: &Store<ByteLeaf>, id: Id, level: u32, states: &mut [u8]) {
            if level == ByteLeaf::LEVEL {
                for (row, from) in states.chunks_mut(LEAF_SIDE).zip(&store.leaves[id].0) {
                    row[..SIDE].copy_from_slice(from);
                }
            } else if id != EMPTY {
                for (id, offset) in store.branches[id].quadrants.into_iter().zip(offsets(level)) {
                    copy(store, id, level - 1, &mut states[offset..]);
                }
            }
        }
        let mut states = [0; _];
        copy(store, square, LEAF_LEVEL, &mut states);
        Node::from_states(&states)
    }
}

/// Where the quadrants of a square of `level` start, among the cells of a pattern's leaf.
fn offsets(level: u32) -> [usize; 4] {
    [0, 1, LEAF_SIDE, LEAF_SIDE + 1].map(|offset| offset << (level - 1))
}
