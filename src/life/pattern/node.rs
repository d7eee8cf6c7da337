//! The quadtree under a pattern.
//!
//! A node of level L is a square of 2^L cells a side. It knows neither its level nor its place,
//! so one node can stand in many places and in many patterns. Nodes never change. A square with
//! no live cell is always [`Node::Empty`].

use std::sync::Arc;

/// The level of a leaf.
pub const LEAF_LEVEL: u32 = 5;
/// The side of a leaf, in cells.
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A leaf's cells: cell (x, y) is bit x of row y, so the lowest bit is on the left.
pub type Rows = [u32; LEAF_SIDE];

#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub struct Leaf {
    pub rows: Rows,
    population: u16,
    extent: [u8; 4],
}

pub struct Branch {
    /// North-west, north-east, south-west, south-east: bit 0 of the index is x and bit 1 is y.
    pub children: [Node; 4],
    population: u128,
    extent: [u64; 4],
}

impl Node {
    pub fn leaf(rows: Rows) -> Self {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        if columns == 0 {
            return Self::Empty;
        }
        let top = rows.iter().take_while(|&&row| row == 0).count();
        let bottom = LEAF_SIDE - 1 - rows.iter().rev().take_while(|&&row| row == 0).count();
        Self::Leaf(Arc::new(Leaf {
            rows,
            population: rows.iter().map(|row| row.count_ones()).sum::<u32>() as u16,
            extent: [
                columns.trailing_zeros() as u8,
                top as u8,
                columns.ilog2() as u8,
                bottom as u8,
            ],
        }))
    }

    /// The node of `level`, which is at most 64, made of four nodes of the level below.
    pub fn branch(level: u32, children: [Node; 4]) -> Self {
        let half = 1u64 << (level - 1);
        let mut population = 0u128;
        let mut extent = [u64::MAX, u64::MAX, 0, 0];
        for (index, child) in children.iter().enumerate() {
            let Some([left, top, right, bottom]) = child.extent() else { continue };
            let (x, y) = (half * (index as u64 & 1), half * (index as u64 >> 1));
            extent = [
                extent[0].min(x + left),
                extent[1].min(y + top),
                extent[2].max(x + right),
                extent[3].max(y + bottom),
            ];
            // Only a full square of level 64 saturates, and that is past the coordinate limit.
            population = population.saturating_add(child.population());
        }
        if population == 0 {
            return Self::Empty;
        }
        Self::Branch(Arc::new(Branch { children, population, extent }))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// The leftmost, top, rightmost and bottom live cells' offsets from the node's corner.
    pub fn extent(&self) -> Option<[u64; 4]> {
        match self {
            Self::Empty => None,
            Self::Leaf(leaf) => Some(leaf.extent.map(u64::from)),
            Self::Branch(branch) => Some(branch.extent),
        }
    }

    /// The cells of a node of the leaf level.
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            _ => &[0; LEAF_SIDE],
        }
    }

    /// The quadrants of a node above the leaf level.
    pub fn children(&self) -> &[Node; 4] {
        static NONE: [Node; 4] = [const { Node::Empty }; 4];
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NONE,
        }
    }

    /// A key for memo tables, unique for as long as the node is alive. Equal keys mean equal cells.
    pub fn id(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// The heap memory of this node alone.
    pub fn bytes(&self) -> usize {
        const COUNTS: usize = 2 * size_of::<usize>();
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => COUNTS + size_of::<Leaf>(),
            Self::Branch(_) => COUNTS + size_of::<Branch>(),
        }
    }
}

/// A node with its level and its place on the board.
#[derive(Clone, Copy)]
pub struct Square<'a> {
    pub node: &'a Node,
    pub level: u32,
    /// The top-left cell. For the largest roots it lies beyond the coordinate limit.
    pub corner: super::Cell,
}

impl<'a> Square<'a> {
    pub fn child(self, index: usize) -> Self {
        let half = 1u64 << (self.level - 1);
        let x = self.corner.x.wrapping_add_unsigned(half * (index as u64 & 1));
        let y = self.corner.y.wrapping_add_unsigned(half * (index as u64 >> 1));
        Self { node: &self.node.children()[index], level: self.level - 1, corner: (x, y).into() }
    }

    pub fn children(self) -> [Square<'a>; 4] {
        std::array::from_fn(|index| self.child(index))
    }

    /// The smallest rectangle around the square's live cells.
    pub fn bounds(self) -> Option<super::Rect> {
        let [left, top, right, bottom] = self.node.extent()?;
        let at =
            |x, y| (self.corner.x.wrapping_add_unsigned(x), self.corner.y.wrapping_add_unsigned(y));
        Some(super::Rect::new(at(left, top), at(right, bottom)))
    }
}
