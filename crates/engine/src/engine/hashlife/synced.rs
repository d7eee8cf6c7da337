//! Copying boards between [`Pattern`]s and the store, at the cost of what changed.
//!
//! The engine keeps the last board that it had in both forms, as a [`SyncedPattern`]. A copy in
//! either direction walks that alongside the source, and reuses every subtree that is unchanged. A
//! new subtree is copied once, however often it occurs.

use rustc_hash::FxHashMap;

use super::collector::Held;
use super::item::{EMPTY, Id};
use super::store::{Leaf, Root, Store, Writer};
use crate::Pattern;
use crate::pattern::node::{LEAF_LEVEL, Node};

/// One board in both forms.
pub struct SyncedPattern {
    pub pattern: Pattern,
    pub root: Root,
}

/// The square of the synced pattern that corresponds to a square of another board. The two share
/// the corner nearest the origin. If the synced board is the smaller, it may fill only that corner.
#[derive(Clone, Copy)]
struct Counterpart<'a> {
    node: &'a Node,
    id: Id,
    level: u32,
    /// The quadrant that touches the origin.
    inward: usize,
}

impl<'a> Counterpart<'a> {
    /// The counterpart of a quadrant of the square of `level`.
    fn child<L: Leaf>(self, store: &Store<L>, level: u32, index: usize) -> Self {
        if self.level == level {
            let id = store.branches[self.id].quadrants[index];
            Self { node: &self.node.children()[index], id, level: level - 1, ..self }
        } else if index == self.inward {
            self
        } else {
            Self { node: &Node::Empty, id: EMPTY, ..self }
        }
    }
}

impl SyncedPattern {
    pub const EMPTY: Self = Self { pattern: Pattern::new(), root: Root::EMPTY };

    /// The counterpart of a quadrant of a board of `level`.
    fn counterpart<L: Leaf>(&self, store: &Store<L>, level: u32, index: usize) -> Counterpart<'_> {
        let mut counterpart = Counterpart {
            node: &self.pattern.root().node.children()[index],
            id: self.root.quadrants[index],
            level: self.root.level - 1,
            inward: 3 - index,
        };
        while counterpart.level >= level {
            counterpart = counterpart.child(store, counterpart.level, counterpart.inward);
        }
        counterpart
    }
}

/// A board that is being copied out of the store. Each slice starts again from the root, and skips
/// what is already copied. A collection invalidates it.
#[derive(Default)]
pub struct Export {
    copies: FxHashMap<(Id, bool), Node>,
    /// The nodes that this slice may still copy.
    allowance: u64,
}

impl Export {
    pub const NODE_NANOSECONDS: u64 = 400;

    /// The memory of a copied node, with its entry in `copies`.
    pub fn node_bytes<L: Leaf>() -> usize {
        if L::LEVEL == LEAF_LEVEL { 192 } else { 512 }
    }

    pub fn copied(&self) -> u64 {
        self.copies.len() as u64
    }

    /// Copies up to `allowance` nodes of `root`, which is trimmed and of level 64 at most, and gives
    /// the new pair if they were the last.
    pub fn work<L: Leaf>(
        &mut self,
        store: &Store<L>,
        synced: &SyncedPattern,
        root: Root,
        allowance: u64,
    ) -> Option<SyncedPattern> {
        self.allowance = allowance;
        let mut quadrants = [const { Node::Empty }; 4];
        for (index, id) in root.quadrants.into_iter().enumerate() {
            let counterpart = synced.counterpart(store, root.level, index);
            quadrants[index] = self.copy(store, id, root.level - 1, counterpart)?;
        }
        let pattern = Pattern::from_root(Node::branch(root.level, quadrants), root.level);
        Some(SyncedPattern { pattern, root })
    }

    fn copy<L: Leaf>(
        &mut self,
        store: &Store<L>,
        id: Id,
        level: u32,
        counterpart: Counterpart,
    ) -> Option<Node> {
        if id == EMPTY {
            return Some(Node::Empty);
        }
        let key = (id, level == LEAF_LEVEL);
        if let Some(node) = self.copies.get(&key) {
            return Some(node.clone());
        }
        let node = if (counterpart.id, counterpart.level) == (id, level) {
            counterpart.node.clone()
        } else if level == LEAF_LEVEL {
            L::export(store, id)
        } else {
            let mut children = [const { Node::Empty }; 4];
            for (at, id) in store.branches[id].quadrants.into_iter().enumerate() {
                children[at] =
                    self.copy(store, id, level - 1, counterpart.child(store, level, at))?;
            }
            Node::branch(level, children)
        };
        self.allowance = self.allowance.checked_sub(1)?;
        self.copies.insert(key, node.clone());
        Some(node)
    }
}

/// A pattern that is being copied into the store. Each slice starts again from the root, and skips
/// what is already copied.
#[derive(Default)]
pub struct Import {
    pub pattern: Pattern,
    /// Whether it has been found to share a subtree with the synced pattern.
    pub is_an_edit: bool,
    copies: FxHashMap<usize, Held>,
    /// The nodes that this slice may still copy.
    allowance: u32,
}

impl Import {
    /// The nodes that one slice copies.
    pub const SLICE: u32 = 512;

    pub fn new(pattern: &Pattern) -> Self {
        Self { pattern: pattern.clone(), ..Self::default() }
    }

    pub fn held(&self) -> impl Iterator<Item = Held> {
        self.copies.values().copied()
    }

    /// A stride below which steps are hardly cheaper. Each has to visit every square that is too
    /// large for it, so this leaves only a few of those. It is 0 for a small tree.
    pub fn cheapest_stride(&self) -> u32 {
        const LARGE_TREE: usize = 1 << 14;
        let mut levels: Vec<_> = self.held().map(|(_, level)| level).collect();
        let few = levels.len() - levels.len() / 32;
        if levels.len() < LARGE_TREE { 0 } else { *levels.select_nth_unstable(few).1 - 2 }
    }

    /// Does one slice, and returns the new synced pattern if it was the last.
    pub fn work<L: Leaf>(
        &mut self,
        writer: &mut Writer<L>,
        synced: &SyncedPattern,
    ) -> Option<SyncedPattern> {
        self.allowance = Self::SLICE;
        let pattern = self.pattern.clone();
        let source = pattern.root();
        let mut root = Root { quadrants: [EMPTY; 4], level: source.level };
        for (index, node) in source.node.children().iter().enumerate() {
            let counterpart = synced.counterpart(writer.store, root.level, index);
            root.quadrants[index] = self.copy(writer, node, root.level - 1, counterpart)?;
        }
        Some(SyncedPattern { pattern, root })
    }

    fn copy<L: Leaf>(
        &mut self,
        writer: &mut Writer<L>,
        node: &Node,
        level: u32,
        counterpart: Counterpart,
    ) -> Option<Id> {
        if node.is_empty() {
            return Some(EMPTY);
        }
        if node.id() == counterpart.node.id() {
            self.is_an_edit = true;
            return Some(counterpart.id);
        }
        if let Some(&(id, _)) = self.copies.get(&node.id()) {
            return Some(id);
        }
        let mut quadrants = [EMPTY; 4];
        if level > LEAF_LEVEL {
            for (index, child) in node.children().iter().enumerate() {
                let counterpart = counterpart.child(writer.store, level, index);
                quadrants[index] = self.copy(writer, child, level - 1, counterpart)?;
            }
        }
        self.allowance = self.allowance.checked_sub(1).filter(|_| writer.has_room())?;
        let id = match level {
            LEAF_LEVEL => L::import(writer, node),
            _ => writer.square(quadrants, level),
        };
        self.copies.insert(node.id(), (id, level));
        Some(id)
    }
}
