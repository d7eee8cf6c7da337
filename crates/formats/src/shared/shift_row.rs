//! Moves a tree by the one row that lies between a macrocell file's origin and ours.
//!
//! A moved square depends on itself and on the neighbour that hands it a row, so each such pair is
//! worked out once. To yield, the recursion returns when its fuel runs out and starts again from
//! the root. Finished pairs are cached, so little work is repeated.

use rustc_hash::FxHashMap;
use vivarium_engine::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use vivarium_engine::{JobContext, Limit, Memory};

use super::interner::NodeInterner;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

/// A root centred on the origin, moved by one row, its new level, and the memory left.
pub async fn shift_row(
    root: &Node,
    level: u32,
    direction: Direction,
    memory: Memory,
    cx: &JobContext,
) -> Result<(Node, u32, Memory), Limit> {
    // The largest root already has a margin, as cells keep within the coordinate limit.
    let (root, level) =
        if level < 64 { (padded(root, level), level + 1) } else { (root.clone(), level) };
    let mut shift = RowShift {
        direction,
        done: FxHashMap::default(),
        interner: NodeInterner::new(memory),
        fuel: 0,
    };
    loop {
        shift.fuel = 2048;
        if let Some(moved) = shift.moved(&root, &Node::Empty, level) {
            return Ok((moved, level, memory.less(shift.interner.bytes)?));
        }
        shift.interner.check(shift.done.capacity() * size_of::<([usize; 2], Node)>())?;
        cx.yield_now().await;
    }
}

fn padded(root: &Node, level: u32) -> Node {
    let quadrant = |index: usize| {
        let mut children = [const { Node::Empty }; 4];
        children[3 - index] = root.children()[index].clone();
        Node::branch(level, children)
    };
    Node::branch(level + 1, std::array::from_fn(quadrant))
}

struct RowShift {
    direction: Direction,
    done: FxHashMap<[usize; 2], Node>,
    interner: NodeInterner,
    fuel: u32,
}

impl RowShift {
    /// What takes the place of `node`, whose vacated row comes from `behind`.
    fn moved(&mut self, node: &Node, behind: &Node, level: u32) -> Option<Node> {
        let down = self.direction == Direction::Down;
        let touches = |[_, top, _, bottom]: [u64; 4]| {
            if down { bottom == u64::MAX >> (64 - level) } else { top == 0 }
        };
        let behind = if behind.extent().is_some_and(touches) { behind } else { &Node::Empty };
        let key = [node.id(), behind.id()];
        if key == [0; 2] {
            return Some(Node::Empty);
        } else if let Some(done) = self.done.get(&key) {
            return Some(done.clone());
        }
        self.fuel = self.fuel.checked_sub(1)?;
        let moved = if level == LEAF_LEVEL {
            let shifted = |[&(mut rows), behind]: [&Rows; 2]| {
                let vacated = if down { 0 } else { LEAF_SIDE - 1 };
                rows.rotate_right(if down { 1 } else { LEAF_SIDE - 1 });
                rows[vacated] = behind[LEAF_SIDE - 1 - vacated];
                rows
            };
            match node.highest_state().max(behind.highest_state()) {
                ..=1 => self.interner.leaf(shifted([node.rows(), behind.rows()])),
                _ => self.interner.state_leaf(&Node::rearranged([node, behind], shifted)),
            }
        } else {
            let mut children = [const { Node::Empty }; 4];
            for (index, child) in children.iter_mut().enumerate() {
                let donor = if (index < 2) == down { behind } else { node };
                *child =
                    self.moved(&node.children()[index], &donor.children()[index ^ 2], level - 1)?;
            }
            self.interner.branch(level, children.each_ref())
        };
        self.done.insert(key, moved.clone());
        Some(moved)
    }
}
