//! Set operations. They skip the parts that two patterns share, so they cost what differs.

use rustc_hash::FxHashMap;

use super::node::{LEAF_LEVEL, Node};
use super::{Pattern, Rect};

impl Pattern {
    /// The cells alive in either pattern.
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    /// The cells alive in both patterns.
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    /// The cells alive in this pattern and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    /// The cells alive in exactly one of the patterns.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    /// The cells inside `area`.
    pub fn cropped(&self, area: Rect) -> Self {
        match self.bounds().and_then(|bounds| bounds.intersection(area)) {
            None => Self::new(),
            overlap if overlap == self.bounds() => self.clone(),
            Some(_) => self.intersection(&Self::filled(area)),
        }
    }

    fn combine(&self, other: &Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        let level = self.level.max(other.level);
        let roots = (self.root_at(level), other.root_at(level));
        let mut combiner = Combiner { operation, memo: FxHashMap::default() };
        Self::from_root(combiner.combine(&roots.0, &roots.1, level), level)
    }
}

struct Combiner<F> {
    /// Works bit by bit, and keeps two dead cells dead.
    operation: F,
    memo: FxHashMap<(usize, usize), Node>,
}

impl<F: Fn(u32, u32) -> u32> Combiner<F> {
    fn combine(&mut self, a: &Node, b: &Node, level: u32) -> Node {
        if a.is_empty() || b.is_empty() || a.id() == b.id() {
            let kept =
                (self.operation)(u32::from(!a.is_empty()), u32::from(!b.is_empty())) & 1 == 1;
            return if !kept {
                Node::Empty
            } else if a.is_empty() {
                b.clone()
            } else {
                a.clone()
            };
        }
        if level == LEAF_LEVEL {
            let rows = std::array::from_fn(|y| (self.operation)(a.rows()[y], b.rows()[y]));
            return [a, b]
                .into_iter()
                .find(|old| *old.rows() == rows)
                .cloned()
                .unwrap_or_else(|| Node::leaf(rows));
        }
        if let Some(known) = self.memo.get(&(a.id(), b.id())) {
            return known.clone();
        }
        let children: [Node; 4] = std::array::from_fn(|index| {
            self.combine(&a.children()[index], &b.children()[index], level - 1)
        });
        let unchanged =
            |old: &&Node| old.children().iter().map(Node::id).eq(children.iter().map(Node::id));
        let node = [a, b]
            .into_iter()
            .find(unchanged)
            .cloned()
            .unwrap_or_else(|| Node::branch(level, children));
        self.memo.insert((a.id(), b.id()), node.clone());
        node
    }
}
