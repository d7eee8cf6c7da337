//! Moving, turning and flipping. Each shared part is processed once, so huge patterns stay small.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::geometry::Cell;
use super::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use super::tree::Pattern;
use crate::Limit;

/// Moving a tree off its grid makes a node for each distinct group of neighbours, which for a
/// contrived tree is far more than it had. This many take about 1 GiB.
const MAX_MOVED_NODES: usize = 4 << 20;

/// One of the eight symmetries of a square, about the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Transform {
    /// No change.
    Identity,
    /// A quarter turn to the right.
    Clockwise,
    /// A half turn.
    HalfTurn,
    /// A quarter turn to the left.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// x and y change places.
    Transpose,
    /// A flip about the diagonal that rises to the right.
    AntiTranspose,
}

impl Transform {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Clockwise,
        Self::HalfTurn,
        Self::Anticlockwise,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where `cell` goes.
    pub fn apply(self, cell: Cell) -> Cell {
        let [swap, negate_x, negate_y] = self.steps();
        let (x, y) = if swap { (cell.y, cell.x) } else { (cell.x, cell.y) };
        Cell::new(
            if negate_x { x.saturating_neg() } else { x },
            if negate_y { y.saturating_neg() } else { y },
        )
    }

    /// This one, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let cell = Cell::new(1, 2);
        let is_both = |it: &Self| it.apply(cell) == next.apply(self.apply(cell));
        Self::ALL.into_iter().find(is_both).unwrap_or(self)
    }

    /// The one that undoes it.
    pub fn inverse(self) -> Self {
        self.then(self).then(self)
    }

    /// Whether it makes a mirror image.
    pub fn mirrors(self) -> bool {
        self.steps().into_iter().fold(false, |mirrors, step| mirrors != step)
    }

    /// Whether to swap the axes, then whether to negate x, and y.
    fn steps(self) -> [bool; 3] {
        match self {
            Self::Identity => [false, false, false],
            Self::Clockwise => [true, true, false],
            Self::HalfTurn => [false, true, true],
            Self::Anticlockwise => [true, false, true],
            Self::FlipX => [false, true, false],
            Self::FlipY => [false, false, true],
            Self::Transpose => [true, false, false],
            Self::AntiTranspose => [true, true, true],
        }
    }
}

impl Pattern {
    /// The pattern moved `dx` cells to the right and `dy` down.
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self, Limit> {
        let (x, y) = self.root().corner.wide();
        Self::from_node(&self.root, self.level, (x + i128::from(dx), y + i128::from(dy)))
    }

    /// The pattern moved so that its bounds start at `top_left`.
    pub fn moved_to(&self, top_left: Cell) -> Result<Self, Limit> {
        let [left, top, ..] = self.root.extent().unwrap_or_default();
        let (x, y) = top_left.wide();
        Self::from_node(&self.root, self.level, (x - i128::from(left), y - i128::from(top)))
    }

    /// The pattern turned or flipped about the cell (0, 0).
    pub fn transformed(&self, transform: Transform) -> Result<Self, Limit> {
        let steps = transform.steps();
        let root = reorient(&self.root, self.level, steps, &mut FxHashMap::default());
        // Flipping the tree takes x to -1 - x, one short of -x.
        let (x, y) = self.root().corner.wide();
        Self::from_node(&root, self.level, (x + i128::from(steps[1]), y + i128::from(steps[2])))
    }

    /// The cells of a node of `level`, which is at most 64, with its top-left cell at `corner`.
    pub(super) fn from_node(node: &Node, level: u32, corner: (i128, i128)) -> Result<Self, Limit> {
        let Some([left, top, right, bottom]) = node.extent().map(|extent| extent.map(i128::from))
        else {
            return Ok(Self::new());
        };
        Cell::checked(corner.0 + left, corner.1 + top)?;
        Cell::checked(corner.0 + right, corner.1 + bottom)?;
        if level == LEAF_LEVEL {
            let padded =
                Node::branch(level + 1, [node.clone(), Node::Empty, Node::Empty, Node::Empty]);
            return Self::from_node(&padded, level + 1, corner);
        }

        // The node's quadrants straddle at most 3 × 3 squares of the board's own grid.
        let level = level - 1;
        let side = 1i128 << level;
        let offset = ((-corner.0).rem_euclid(side), (-corner.1).rem_euclid(side));
        let mut mover =
            Mover { offset: (offset.0 as u64, offset.1 as u64), memo: FxHashMap::default() };
        let quadrant = |x: i128, y: i128| match (x, y) {
            (0..2, 0..2) => &node.children()[(x + 2 * y) as usize],
            _ => &Node::Empty,
        };
        let mut squares = Vec::new();
        for (x, y) in (-1..2).flat_map(|y| (-1..2).map(move |x| (x, y))) {
            let around =
                [quadrant(x, y), quadrant(x + 1, y), quadrant(x, y + 1), quadrant(x + 1, y + 1)];
            let square = mover.window(around, level)?;
            if !square.is_empty() {
                let at = (corner.0 + x * side + offset.0, corner.1 + y * side + offset.1);
                squares.push((Cell::new(at.0 as i64, at.1 as i64), square));
            }
        }
        Ok(Self::new().with_squares(level, squares))
    }
}

struct Mover {
    /// At each level, the low bits of this say where the window starts.
    offset: (u64, u64),
    memo: FxHashMap<[usize; 4], Node>,
}

impl Mover {
    /// The square of `level` that starts at the offset within a 2 × 2 group of such squares.
    fn window(&mut self, mut group: [&Node; 4], level: u32) -> Result<Node, Limit> {
        let mask = (1 << level) - 1;
        let (dx, dy) = (self.offset.0 & mask, self.offset.1 & mask);
        for (index, node) in group.iter_mut().enumerate() {
            if (dx == 0 && index & 1 == 1) || (dy == 0 && index >= 2) {
                *node = &Node::Empty;
            }
        }
        let key = group.map(Node::id);
        if (dx, dy) == (0, 0) || key == [0; 4] {
            return Ok(group[0].clone());
        }
        if let Some(known) = self.memo.get(&key) {
            return Ok(known.clone());
        }
        if self.memo.len() >= MAX_MOVED_NODES {
            return Err(Limit::TooIntricate);
        }
        let node = if level == LEAF_LEVEL {
            Node::rearranged(group, |rows| {
                std::array::from_fn(|y| {
                    let (half, y) =
                        (2 * ((y + dy as usize) / LEAF_SIDE), (y + dy as usize) % LEAF_SIDE);
                    let pair = u64::from(rows[half][y]) | u64::from(rows[half + 1][y]) << LEAF_SIDE;
                    (pair >> dx) as u32
                })
            })
        } else {
            let part =
                |x: usize, y: usize| &group[x / 2 + 2 * (y / 2)].children()[x % 2 + 2 * (y % 2)];
            let mut children = [const { Node::Empty }; 4];
            for (index, child) in children.iter_mut().enumerate() {
                let x = (dx >> (level - 1)) as usize + (index & 1);
                let y = (dy >> (level - 1)) as usize + (index >> 1);
                *child = self.window(
                    [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)],
                    level - 1,
                )?;
            }
            Node::branch(level, children)
        };
        self.memo.insert(key, node.clone());
        Ok(node)
    }
}

/// The node turned or flipped within its own square.
fn reorient(node: &Node, level: u32, steps: [bool; 3], memo: &mut FxHashMap<usize, Node>) -> Node {
    let [swap, flip_x, flip_y] = steps;
    if node.is_empty() {
        return Node::Empty;
    }
    if let Some(known) = memo.get(&node.id()) {
        return known.clone();
    }
    let turned = if level == LEAF_LEVEL {
        Node::rearranged([node], |[&rows]| {
            let mut rows = if swap { transposed(rows) } else { rows };
            if flip_y {
                rows.reverse();
            }
            if flip_x { rows.map(u32::reverse_bits) } else { rows }
        })
    } else {
        let child = |index: usize| {
            let (x, y) = ((index & 1) ^ usize::from(flip_x), (index >> 1) ^ usize::from(flip_y));
            let source = if swap { y + 2 * x } else { x + 2 * y };
            reorient(&node.children()[source], level - 1, steps, memo)
        };
        Node::branch(level, std::array::from_fn(child))
    };
    memo.insert(node.id(), turned.clone());
    turned
}

/// Swaps the off-diagonal quarters of ever smaller blocks.
fn transposed(mut rows: Rows) -> Rows {
    for (half, low) in
        [(16, 0x0000_ffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    {
        for y in (0..LEAF_SIDE).filter(|y| y & half == 0) {
            let differing = (rows[y] >> half ^ rows[y + half]) & low;
            rows[y] ^= differing << half;
            rows[y + half] ^= differing;
        }
    }
    rows
}
