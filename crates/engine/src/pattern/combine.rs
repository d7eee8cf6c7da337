//! Set operations. They skip the parts that two patterns share, so they cost what differs.

use rustc_hash::FxHashMap;

use super::geometry::Rect;
use super::node::{LEAF_LEVEL, MAX_PLANES, Node, Rows};
use super::tree::Pattern;

impl Pattern {
    /// The cells alive in either pattern. Where both have one, it has its state in `other`.
    pub fn union(&self, other: &Self) -> Self {
        let states = |rows, a: &Node, b: &Node| {
            let plane = |index| -> Rows {
                std::array::from_fn(|y| a.plane(index)[y] & !b.rows()[y] | b.plane(index)[y])
            };
            Node::with_planes(rows, &std::array::from_fn::<_, MAX_PLANES, _>(plane))
        };
        self.combine(other, |a, b| a | b, states)
    }

    /// The cells alive in both patterns, with their states in this one.
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b, |rows, a, _| Node::with_planes(rows, a.planes()))
    }

    /// The cells alive in this pattern and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b, |rows, a, _| Node::with_planes(rows, a.planes()))
    }

    /// The cells that differ: with two states, those alive in exactly one of the patterns. Each
    /// gets the exclusive or of its two states, so doing this twice gives the first pattern back.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        let states = |_, a: &Node, b: &Node| {
            let (a, b) = (a.states(), b.states());
            Node::from_states(&std::array::from_fn(|at| a[at] ^ b[at]))
        };
        self.combine(other, |a, b| a ^ b, states)
    }

    /// The cells inside `area`.
    pub fn cropped(&self, area: Rect) -> Self {
        match self.bounds().and_then(|bounds| bounds.intersection(area)) {
            None => Self::new(),
            overlap if overlap == self.bounds() => self.clone(),
            Some(_) => self.intersection(&Self::filled(area)),
        }
    }

    /// `operation` says, bit by bit, which cells are kept, and keeps two dead cells dead. Where a
    /// leaf has states, `states` makes the new one from those cells and the two old leaves.
    fn combine(
        &self,
        other: &Self,
        operation: impl Fn(u32, u32) -> u32,
        states: impl Fn(Rows, &Node, &Node) -> Node,
    ) -> Self {
        let shortcut = |a: &Node, b: &Node| {
            (a.is_empty() || b.is_empty() || a.id() == b.id()).then(|| {
                let kept = operation(u32::from(!a.is_empty()), u32::from(!b.is_empty())) & 1 == 1;
                if kept { (if a.is_empty() { b } else { a }).clone() } else { Node::Empty }
            })
        };
        let leaf = |a: &Node, b: &Node| {
            let rows = std::array::from_fn(|y| operation(a.rows()[y], b.rows()[y]));
            if a.planes().is_empty() && b.planes().is_empty() {
                let old = [a, b].into_iter().find(|old| *old.rows() == rows);
                return old.cloned().unwrap_or_else(|| Node::leaf(rows));
            }
            let new = states(rows, a, b);
            [a, b].into_iter().find(|old| old.is_same_leaf(&new)).cloned().unwrap_or(new)
        };
        self.merge(other, shortcut, leaf)
    }

    pub(super) fn merge(
        &self,
        other: &Self,
        shortcut: impl Fn(&Node, &Node) -> Option<Node>,
        leaf: impl Fn(&Node, &Node) -> Node,
    ) -> Self {
        let level = self.level.max(other.level);
        let roots = (self.root_at(level), other.root_at(level));
        let mut merger = Merger { shortcut, leaf, memo: FxHashMap::default() };
        Self::from_root(merger.merge(&roots.0, &roots.1, level), level)
    }
}

struct Merger<S, L> {
    /// The result for two squares, if it needs no look inside them.
    shortcut: S,
    leaf: L,
    memo: FxHashMap<(usize, usize), Node>,
}

impl<S: Fn(&Node, &Node) -> Option<Node>, L: Fn(&Node, &Node) -> Node> Merger<S, L> {
    fn merge(&mut self, a: &Node, b: &Node, level: u32) -> Node {
        if let Some(node) = (self.shortcut)(a, b) {
            return node;
        }
        if level == LEAF_LEVEL {
            return (self.leaf)(a, b);
        }
        if let Some(known) = self.memo.get(&(a.id(), b.id())) {
            return known.clone();
        }
        let children: [Node; 4] = std::array::from_fn(|index| {
            self.merge(&a.children()[index], &b.children()[index], level - 1)
        });
        let unchanged =
            |old: &&Node| old.children().iter().map(Node::id).eq(children.iter().map(Node::id));
        let old = [a, b].into_iter().find(unchanged).cloned();
        let node = old.unwrap_or_else(|| Node::branch(level, children));
        self.memo.insert((a.id(), b.id()), node.clone());
        node
    }
}
