//! Walking the leaves of a pattern, to copy them onto tiles.

use std::cmp::max_by_key;

use crate::pattern::node::{LEAF_LEVEL, Node, Square};
use crate::{Cell, Limit, Pattern};

/// The leaves that one slice of an unpacking copies.
const SLICE: usize = 256;

/// A pattern that is being copied onto tiles.
pub struct Unpacking {
    pub pattern: Pattern,
    /// The squares that are still to be copied, with their levels and corners.
    squares: Vec<(Node, u32, Cell)>,
}

impl Unpacking {
    /// Starts on `pattern`.
    pub fn new(pattern: &Pattern) -> Self {
        let Square { node, level, corner } = pattern.root();
        Self { pattern: pattern.clone(), squares: vec![(node.clone(), level, corner)] }
    }

    /// Hands one slice of leaves to `copy`, and returns whether it was the last.
    pub fn slice(
        &mut self,
        mut copy: impl FnMut(Square) -> Result<(), Limit>,
    ) -> Result<bool, Limit> {
        let mut copied = 0;
        while copied < SLICE {
            let Some((node, level, corner)) = self.squares.pop() else { return Ok(true) };
            let square = Square { node: &node, level, corner };
            if level > LEAF_LEVEL + 2 {
                let occupied = square.children().into_iter().filter(|part| !part.node.is_empty());
                let owned = |part: Square| (part.node.clone(), part.level, part.corner);
                self.squares.extend(occupied.rev().map(owned));
                continue;
            }
            each_change(&Node::Empty, square, &mut |leaf| {
                copied += 1;
                copy(leaf)
            })?;
        }
        Ok(self.squares.is_empty())
    }
}

/// Calls `visit` with each leaf of `after` that differs from the one in its place in `before`.
pub fn each_edit(
    before: &Pattern,
    after: &Pattern,
    mut visit: impl FnMut(Square) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let larger = max_by_key(before.root(), after.root(), |root| root.level);
    let (old, new) = (before.root_at(larger.level), after.root_at(larger.level));
    each_change(&old, Square { node: &new, ..larger }, &mut visit)
}

fn each_change(
    old: &Node,
    new: Square,
    visit: &mut impl FnMut(Square) -> Result<(), Limit>,
) -> Result<(), Limit> {
    if old.id() == new.node.id() {
        return Ok(());
    }
    if new.level == LEAF_LEVEL {
        return if old.is_empty() || !old.is_same_leaf(new.node) { visit(new) } else { Ok(()) };
    }
    let mut quadrants = old.children().iter().zip(new.children());
    quadrants.try_for_each(|(old, new)| each_change(old, new, visit))
}
