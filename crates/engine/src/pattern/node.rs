//! The quadtree under a pattern.
//!
//! A node of level L is a square of 2^L cells a side. It knows neither its level nor its place,
//! so one node can stand in many places and in many patterns. Nodes never change. A square with
//! no live cell is always [`Node::Empty`].
//!
//! A leaf's `rows` say which cells are not in state 0. If any is above state 1, the leaf also has
//! *planes*: plane k holds bit k of each such cell's state less one. So two states need no plane,
//! and whatever only counts or bounds cells never looks at one.

use std::sync::Arc;

/// The level of a leaf.
pub const LEAF_LEVEL: u32 = 5;
/// The side of a leaf, in cells.
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A leaf's cells: cell (x, y) is bit x of row y, so the lowest bit is on the left.
pub type Rows = [u32; LEAF_SIDE];

/// The planes that 256 states take.
pub const MAX_PLANES: usize = 8;

/// The lowest and highest state in a node, 0 apart. It fits beside the pointer at no cost.
type StateSpan = [u8; 2];

/// A square of cells.
#[derive(Clone, Default)]
pub enum Node {
    /// No live cell, at any level.
    #[default]
    Empty,
    /// A leaf whose live cells are all in state 1.
    Leaf(Arc<Leaf>),
    /// A leaf with higher states.
    StateLeaf(StateSpan, Arc<StateLeaf>),
    /// Four nodes of the level below.
    Branch(StateSpan, Arc<Branch>),
}

/// A leaf and its planes.
pub struct StateLeaf {
    leaf: Leaf,
    /// The last is not empty.
    planes: Box<[Rows]>,
}

/// The cells of a leaf that are not in state 0.
pub struct Leaf {
    rows: Rows,
    population: u16,
    extent: [u8; 4],
}

/// Four quadrants, with their population and extent.
pub struct Branch {
    children: [Node; 4],
    population: u128,
    extent: [u64; 4],
}

impl Leaf {
    fn new(rows: Rows) -> Option<Self> {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let right = columns.checked_ilog2()?;
        let top = rows.iter().take_while(|&&row| row == 0).count();
        let bottom = LEAF_SIDE - 1 - rows.iter().rev().take_while(|&&row| row == 0).count();
        Some(Self {
            rows,
            population: rows.iter().map(|row| row.count_ones()).sum::<u32>() as u16,
            extent: [columns.trailing_zeros() as u8, top as u8, right as u8, bottom as u8],
        })
    }
}

impl Node {
    /// The leaf with these cells in state 1.
    pub fn leaf(rows: Rows) -> Self {
        Leaf::new(rows).map_or(Self::Empty, |leaf| Self::Leaf(Arc::new(leaf)))
    }

    /// A leaf with states. What the planes hold outside `rows` is ignored.
    pub fn with_planes(rows: Rows, planes: &[Rows]) -> Self {
        let within = |plane: &Rows| -> Rows { std::array::from_fn(|y| plane[y] & rows[y]) };
        let Some(last) = planes.iter().rposition(|plane| within(plane) != [0; LEAF_SIDE]) else {
            return Self::leaf(rows);
        };
        let planes: Box<[Rows]> = planes[..=last].iter().map(within).collect();
        // From the highest plane down, keep the cells that have the wanted bit, if any do.
        let extreme = |wanted: u32| {
            let mut cells = rows;
            planes.iter().rev().fold(0, |state: u8, plane| {
                let kept: Rows = std::array::from_fn(|y| cells[y] & !(plane[y] ^ wanted));
                let is_found = kept != [0; LEAF_SIDE];
                cells = if is_found { kept } else { cells };
                state << 1 | u8::from(is_found == (wanted != 0))
            })
        };
        let span = [extreme(0), extreme(!0)].map(|state| state.saturating_add(1));
        Leaf::new(rows)
            .map_or(Self::Empty, |leaf| Self::StateLeaf(span, Arc::new(StateLeaf { leaf, planes })))
    }

    /// The leaf that results when the cells of some leaves are moved about, each with its state.
    pub fn rearranged<const N: usize>(
        leaves: [&Self; N],
        rearrange: impl Fn([&Rows; N]) -> Rows,
    ) -> Self {
        let count = leaves.iter().map(|leaf| leaf.planes().len()).max().unwrap_or(0);
        let plane = |index| rearrange(leaves.map(|leaf| leaf.plane(index)));
        Self::with_planes(rearrange(leaves.map(Self::rows)), &Vec::from_iter((0..count).map(plane)))
    }

    /// The node of `level`, which is at most 64, made of four nodes of the level below.
    pub fn branch(level: u32, children: [Node; 4]) -> Self {
        let half = 1u64 << (level - 1);
        let mut population = 0u128;
        let mut extent = [u64::MAX, u64::MAX, 0, 0];
        let mut span = [u8::MAX, 0];
        for (index, child) in children.iter().enumerate() {
            let Some([left, top, right, bottom]) = child.extent() else { continue };
            let (x, y) = (half * (index as u64 & 1), half * (index as u64 >> 1));
            extent = [
                extent[0].min(x + left),
                extent[1].min(y + top),
                extent[2].max(x + right),
                extent[3].max(y + bottom),
            ];
            span = [span[0].min(child.lowest_state()), span[1].max(child.highest_state())];
            // Only a full square of level 64 saturates, and that is past the coordinate limit.
            population = population.saturating_add(child.population());
        }
        if population == 0 {
            return Self::Empty;
        }
        Self::Branch(span, Arc::new(Branch { children, population, extent }))
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match self {
            Self::Branch(_, branch) => branch.population,
            _ => self.as_leaf().map_or(0, |leaf| leaf.population.into()),
        }
    }

    /// The leftmost, top, rightmost and bottom live cells' offsets from the node's corner.
    pub fn extent(&self) -> Option<[u64; 4]> {
        match self {
            Self::Branch(_, branch) => Some(branch.extent),
            _ => self.as_leaf().map(|leaf| leaf.extent.map(u64::from)),
        }
    }

    fn as_leaf(&self) -> Option<&Leaf> {
        match self {
            Self::Leaf(leaf) => Some(leaf),
            Self::StateLeaf(_, states) => Some(&states.leaf),
            Self::Empty | Self::Branch(..) => None,
        }
    }

    /// The cells of a node of the leaf level that are not in state 0.
    pub fn rows(&self) -> &Rows {
        self.as_leaf().map_or(&[0; LEAF_SIDE], |leaf| &leaf.rows)
    }

    /// The planes of a node of the leaf level, up to the last that is not empty.
    pub fn planes(&self) -> &[Rows] {
        if let Self::StateLeaf(_, states) = self { &states.planes } else { &[] }
    }

    /// Any plane of a node of the leaf level.
    pub fn plane(&self, index: usize) -> &Rows {
        self.planes().get(index).unwrap_or(&[0; LEAF_SIDE])
    }

    /// Whether two nodes of the leaf level have the same cells in the same states.
    pub fn is_same_leaf(&self, other: &Self) -> bool {
        self.rows() == other.rows() && self.planes() == other.planes()
    }

    /// The lowest state apart from 0, unless the node is empty.
    pub fn lowest_state(&self) -> u8 {
        self.state_span()[0]
    }

    /// The highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        self.state_span()[1]
    }

    fn state_span(&self) -> StateSpan {
        match self {
            Self::Empty => [0; 2],
            Self::Leaf(_) => [1; 2],
            Self::StateLeaf(span, _) | Self::Branch(span, _) => *span,
        }
    }

    /// The quadrants of a node above the leaf level. Bit 0 of an index is x, and bit 1 is y.
    pub fn children(&self) -> &[Node; 4] {
        static NONE: [Node; 4] = [const { Node::Empty }; 4];
        match self {
            Self::Branch(_, branch) => &branch.children,
            _ => &NONE,
        }
    }

    /// A key for memo tables, unique for as long as the node is alive. Equal keys mean equal cells.
    pub fn id(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::StateLeaf(_, states) => Arc::as_ptr(states).addr(),
            Self::Branch(_, branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// How many clones of the node there are, itself included. An empty one has none.
    pub(super) fn holders(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::strong_count(leaf),
            Self::StateLeaf(_, states) => Arc::strong_count(states),
            Self::Branch(_, branch) => Arc::strong_count(branch),
        }
    }

    /// The heap memory of this node alone.
    pub fn bytes(&self) -> usize {
        const COUNTS: usize = 2 * size_of::<usize>();
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => COUNTS + size_of::<Leaf>(),
            Self::StateLeaf(..) => COUNTS + size_of::<StateLeaf>() + size_of_val(self.planes()),
            Self::Branch(..) => COUNTS + size_of::<Branch>(),
        }
    }
}

/// A node with its level and its place on the board.
#[derive(Clone, Copy)]
pub struct Square<'a> {
    /// Its cells.
    pub node: &'a Node,
    /// It is 2^level cells a side.
    pub level: u32,
    /// The top-left cell. For the largest roots it lies beyond the coordinate limit.
    pub corner: super::Cell,
}

impl<'a> Square<'a> {
    /// The four quadrants.
    pub fn children(self) -> [Square<'a>; 4] {
        let (level, children) = (self.level - 1, self.node.children());
        std::array::from_fn(|index| {
            let x = self.corner.x.wrapping_add_unsigned((index as u64 & 1) << level);
            let y = self.corner.y.wrapping_add_unsigned((index as u64 >> 1) << level);
            Self { node: &children[index], level, corner: (x, y).into() }
        })
    }

    /// The smallest rectangle around the square's live cells.
    pub fn bounds(self) -> Option<super::Rect> {
        let [left, top, right, bottom] = self.node.extent()?;
        let at =
            |x, y| (self.corner.x.wrapping_add_unsigned(x), self.corner.y.wrapping_add_unsigned(y));
        Some(super::Rect::new(at(left, top), at(right, bottom)))
    }
}
