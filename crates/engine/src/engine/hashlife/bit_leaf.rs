//! The leaf for two states: 32 × 32 bits. The SIMD kernel steps four of them through 16 generations
//! in about the time of a few cache misses, so below that size a lookup costs more than it saves.

use bytemuck::{Pod, Zeroable};

use super::branch::mix;
use super::item::{Id, Item};
use super::store::{Leaf, Store, Writer};
use crate::Rule;
use crate::engine::capabilities::Feature;
use crate::engine::hints::{are_same, prefetch};
use crate::engine::kernel::{Kernel, Logic, Task, Vector};
use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};

/// A pattern's leaf, as it is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct BitLeaf(Rows);

impl Item for BitLeaf {
    const HEADROOM: usize = 20;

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

impl Leaf for BitLeaf {
    const LEVEL: u32 = LEAF_LEVEL;
    const WINDOW_EFFORT: u64 = 4;
    const SLOWNESS: f64 = 1.0;
    const FEATURES: &[Feature] = &[Feature::NotLifeLike];

    type Stepper = Kernel;

    fn stepper(rule: &Rule) -> Kernel {
        Kernel::new(rule)
    }

    #[inline(always)]
    fn step(kernel: &mut Kernel, leaves: [&Self; 4], generations: u32) -> Self {
        kernel.run(Step { leaves, generations })
    }

    #[inline(always)]
    fn rows(&self) -> Rows {
        self.0
    }

    #[inline(always)]
    fn prefetch(&self) {
        prefetch(&self.0[0]);
        prefetch(&self.0[16]);
    }

    fn import(writer: &mut Writer<Self>, leaf: &Node) -> Id {
        writer.leaf(&Self(*leaf.rows()))
    }

    fn export(store: &Store<Self>, square: Id) -> Node {
        Node::leaf(store.leaves[square].0)
    }
}

struct Step<'a> {
    leaves: [&'a BitLeaf; 4],
    generations: u32,
}

impl Task for Step<'_> {
    type Output = BitLeaf;

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) -> BitLeaf {
        let mut rows = joined(self.leaves);
        if self.generations > 0 {
            let mut window = V::empty_window();
            V::load_window(&rows, &mut window);
            logic.evolve::<V>(window.as_mut(), self.generations);
            V::store_window(&window, &mut rows);
        }
        middle_of(&rows)
    }
}

/// The rows of a window.
#[inline(always)]
pub fn joined([nw, ne, sw, se]: [&BitLeaf; 4]) -> [u64; 2 * LEAF_SIDE] {
    let mut rows = [0; 2 * LEAF_SIDE];
    for y in 0..LEAF_SIDE {
        rows[y] = u64::from(nw.0[y]) | u64::from(ne.0[y]) << LEAF_SIDE;
        rows[y + LEAF_SIDE] = u64::from(sw.0[y]) | u64::from(se.0[y]) << LEAF_SIDE;
    }
    rows
}

#[inline(always)]
pub fn middle_of(window: &[u64; 2 * LEAF_SIDE]) -> BitLeaf {
    let mut middle = [0; LEAF_SIDE];
    for y in 0..LEAF_SIDE {
        middle[y] = (window[y + LEAF_SIDE / 2] >> (LEAF_SIDE / 2)) as u32;
    }
    BitLeaf(middle)
}
