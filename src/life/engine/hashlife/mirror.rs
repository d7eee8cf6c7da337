//! Copying boards between [`Pattern`]s and the store, at the cost of what changed.
//!
//! The engine remembers the last board that it had in both forms. A copy in either direction walks
//! that pair alongside, and wherever the source is the same as the pair's, takes the other half of
//! the pair as it stands. What is new is copied once, however many places it stands in.

use rustc_hash::FxHashMap;

use super::store::{Leaf, Root, Store};
use super::table::{EMPTY, Id};
use super::upkeep::Held;
use crate::life::Pattern;
use crate::life::pattern::node::{LEAF_LEVEL, Node};

/// One board in both forms.
pub struct Mirror {
    pub pattern: Pattern,
    pub root: Root,
}

/// A square of the mirror, as seen from a square of another board that has the same corner towards
/// the origin. If the mirror's board is the smaller, it may fill only that corner.
#[derive(Clone, Copy)]
struct Twin<'a> {
    node: &'a Node,
    id: Id,
    level: u32,
    /// The quadrant that touches the origin.
    inward: usize,
}

impl<'a> Twin<'a> {
    /// The twin of a quadrant of the square of `level`.
    fn child(self, store: &Store, level: u32, index: usize) -> Self {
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

impl Mirror {
    pub const EMPTY: Self = Self { pattern: Pattern::new(), root: Root::EMPTY };

    /// The twin of a quadrant of a board of `level`.
    fn twin(&self, store: &Store, level: u32, index: usize) -> Twin<'_> {
        let mut twin = Twin {
            node: &self.pattern.root().node.children()[index],
            id: self.root.quadrants[index],
            level: self.root.level - 1,
            inward: 3 - index,
        };
        while twin.level >= level {
            twin = twin.child(store, twin.level, twin.inward);
        }
        twin
    }

    /// The mirror of `root`, which is trimmed and of level 64 at most.
    pub fn of(&self, store: &Store, root: Root) -> Self {
        let mut export = Export { store, copies: FxHashMap::default() };
        let quadrants = std::array::from_fn(|index| {
            export.copy(root.quadrants[index], root.level - 1, self.twin(store, root.level, index))
        });
        Self { pattern: Pattern::from_root(Node::branch(root.level, quadrants), root.level), root }
    }
}

struct Export<'a> {
    store: &'a Store,
    copies: FxHashMap<(Id, bool), Node>,
}

impl Export<'_> {
    fn copy(&mut self, id: Id, level: u32, twin: Twin) -> Node {
        if id == EMPTY {
            return Node::Empty;
        }
        let key = (id, level == LEAF_LEVEL);
        if let Some(node) = self.copies.get(&key) {
            return node.clone();
        }
        let node = if (twin.id, twin.level) == (id, level) {
            twin.node.clone()
        } else if level == LEAF_LEVEL {
            Node::leaf(self.store.leaves[id].0)
        } else {
            let quadrants = self.store.branches[id].quadrants;
            let child =
                |at: usize| self.copy(quadrants[at], level - 1, twin.child(self.store, level, at));
            Node::branch(level, std::array::from_fn(child))
        };
        self.copies.insert(key, node.clone());
        node
    }
}

/// A pattern on its way into the store. Each slice starts again from the root, and skips what is
/// already copied.
pub struct Import {
    pub pattern: Pattern,
    /// Whether it has been found to share a part with the mirror.
    pub is_an_edit: bool,
    copies: FxHashMap<usize, Held>,
    /// The nodes that this slice may still copy.
    allowance: u32,
}

impl Import {
    /// The nodes that one slice copies.
    pub const SLICE: u32 = 512;

    pub fn new(pattern: &Pattern) -> Self {
        Self {
            pattern: pattern.clone(),
            is_an_edit: false,
            copies: FxHashMap::default(),
            allowance: 0,
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Held> {
        self.copies.values().copied()
    }

    /// Does one slice, and gives the new mirror if it was the last.
    pub fn work(&mut self, store: &mut Store, mirror: &Mirror) -> Option<Mirror> {
        self.allowance = Self::SLICE;
        let pattern = self.pattern.clone();
        let source = pattern.root();
        let mut root = Root { quadrants: [EMPTY; 4], level: source.level };
        for (index, node) in source.node.children().iter().enumerate() {
            let twin = mirror.twin(store, root.level, index);
            root.quadrants[index] = self.copy(store, node, root.level - 1, twin)?;
        }
        Some(Mirror { pattern, root })
    }

    fn copy(&mut self, store: &mut Store, node: &Node, level: u32, twin: Twin) -> Option<Id> {
        if node.is_empty() {
            return Some(EMPTY);
        }
        if node.id() == twin.node.id() {
            self.is_an_edit = true;
            return Some(twin.id);
        }
        if let Some(&(id, _)) = self.copies.get(&node.id()) {
            return Some(id);
        }
        let mut quadrants = [EMPTY; 4];
        if level > LEAF_LEVEL {
            for (index, child) in node.children().iter().enumerate() {
                let twin = twin.child(store, level, index);
                quadrants[index] = self.copy(store, child, level - 1, twin)?;
            }
        }
        self.allowance = self.allowance.checked_sub(1).filter(|_| store.has_room())?;
        let id = match level {
            LEAF_LEVEL => store.leaf(&Leaf(*node.rows())),
            _ => store.square(quadrants, level),
        };
        self.copies.insert(node.id(), (id, level));
        Some(id)
    }
}
