//! Makes a file's nodes: equal squares are shared, and memory is counted against a limit.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use vivarium_engine::pattern::node::{Node, Rows};
use vivarium_engine::{Cell, Limit, Memory, Pattern};

/// Sharing only saves memory, so the table of known nodes is cleared when it reaches this size.
const MAX_KNOWN: usize = 100_000;

pub struct NodeInterner {
    known: FxHashMap<u64, Node>,
    /// The memory of the nodes so far.
    pub bytes: usize,
    memory: Memory,
}

impl NodeInterner {
    pub fn new(memory: Memory) -> Self {
        Self { known: FxHashMap::default(), bytes: 0, memory: memory.for_nodes() }
    }

    pub fn leaf(&mut self, rows: Rows) -> Node {
        let same = |node: &Node| *node.rows() == rows && node.planes().is_empty();
        self.share(FxBuildHasher.hash_one(rows), same, || Node::leaf(rows))
    }

    /// A leaf that may have states.
    pub fn state_leaf(&mut self, leaf: &Node) -> Node {
        let hash = FxBuildHasher.hash_one((leaf.rows(), leaf.planes()));
        self.share(hash, |node| node.is_same_leaf(leaf), || leaf.clone())
    }

    pub fn branch(&mut self, level: u32, children: [&Node; 4]) -> Node {
        let ids = children.map(Node::id);
        let same = |node: &Node| node.children().each_ref().map(Node::id) == ids;
        let make = || Node::branch(level, children.map(Node::clone));
        if ids == [0; 4] {
            Node::Empty
        } else {
            self.share(FxBuildHasher.hash_one(ids), same, make)
        }
    }

    fn share(&mut self, hash: u64, same: impl Fn(&Node) -> bool, make: impl Fn() -> Node) -> Node {
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        let node = self.known.entry(hash).or_default();
        if node.is_empty() || !same(node) {
            *node = make();
            self.bytes += node.bytes();
        }
        node.clone()
    }

    /// Counts a node that was made elsewhere.
    pub fn count(&mut self, node: Node) -> Node {
        self.bytes += node.bytes();
        node
    }

    /// Refuses if the nodes so far and `other_bytes` pass the limit.
    pub fn check(&self, other_bytes: usize) -> Result<(), Limit> {
        let known = self.known.capacity() * size_of::<(u64, Node)>();
        self.memory.check(self.bytes.saturating_add(other_bytes).saturating_add(known))
    }
}

/// Refuses a root whose cells would be off the board when moved `dy` rows down.
pub fn check_reach(root: &Node, level: u32, dy: i128) -> Result<(), Limit> {
    let Some(extent) = root.extent() else { return Ok(()) };
    let [left, top, right, bottom] = extent.map(|offset| i128::from(offset) - (1 << (level - 1)));
    Cell::checked(left, top + dy).and(Cell::checked(right, bottom + dy)).map(drop)
}

/// The pattern of a root that is centred on the origin.
pub fn pattern(root: Node, level: u32) -> Result<Pattern, Limit> {
    check_reach(&root, level, 0).map(|()| Pattern::from_root(root, level))
}
