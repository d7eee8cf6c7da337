//! How much of a pattern there would be if it were unpacked, found without unpacking it.

use rustc_hash::FxHashMap;

use crate::Pattern;
use crate::pattern::node::{LEAF_LEVEL, Node};

/// The most leaves that a tile engine takes as an edit. They are copied in one go.
pub const EDIT_LEAVES: u64 = 4096;
/// A square of this level or more that occurs in many places is visited once.
const REMEMBERED_LEVEL: u32 = LEAF_LEVEL + 3;
/// So few leaves are cheap to unpack, however many of them are alike.
const FEW_LEAVES: u64 = 1 << 14;
/// A sparse board has fewer cells in a leaf. A glider has 5, and the ash of a soup about 30.
const SPARSE_CELLS: u128 = 12;

#[derive(Clone, Copy)]
pub struct Size {
    /// The leaves with live cells, counted in every place where they occur. It saturates.
    pub leaves: u64,
    /// Those that are not part of a repeat of a larger square.
    originals: u64,
}

impl Size {
    pub fn of(pattern: &Pattern) -> Self {
        let mut walk = Walk { limit: u64::MAX, ..Walk::default() };
        let leaves = walk.differences(&Node::Empty, pattern.root().node, pattern.root().level);
        Self { leaves: leaves.unwrap_or(u64::MAX), originals: walk.leaves_seen }
    }

    /// Whether it is large, and far larger unpacked than as a tree.
    pub fn is_mostly_repeats(self) -> bool {
        self.leaves > FEW_LEAVES.max(8 * self.originals)
    }

    /// Whether it is large, and its leaves hold little more than a glider each.
    pub fn is_sparse(self, population: u128) -> bool {
        self.leaves > FEW_LEAVES && population < SPARSE_CELLS * u128::from(self.leaves)
    }
}

/// The number of leaves that differ between two patterns, unless it is over `limit`.
pub fn changed_leaves(old: &Pattern, new: &Pattern, limit: u64) -> Option<u64> {
    let level = old.root().level.max(new.root().level);
    let mut walk = Walk { limit, ..Walk::default() };
    walk.differences(&old.root_at(level), &new.root_at(level), level)
}

#[derive(Default)]
struct Walk {
    limit: u64,
    known: FxHashMap<[usize; 2], u64>,
    leaves_seen: u64,
}

impl Walk {
    fn differences(&mut self, old: &Node, new: &Node, level: u32) -> Option<u64> {
        let key = [old.id(), new.id()];
        if key[0] == key[1] {
            return Some(0);
        }
        if level == LEAF_LEVEL {
            self.leaves_seen += 1;
            return Some((old.is_empty() || !old.is_same_leaf(new)).into());
        }
        if level >= REMEMBERED_LEVEL
            && let Some(&count) = self.known.get(&key)
        {
            return Some(count);
        }
        let mut count = 0u64;
        for (old, new) in old.children().iter().zip(new.children()) {
            count = count.saturating_add(self.differences(old, new, level - 1)?);
            if count > self.limit {
                return None;
            }
        }
        if level >= REMEMBERED_LEVEL {
            self.known.insert(key, count);
        }
        Some(count)
    }
}
