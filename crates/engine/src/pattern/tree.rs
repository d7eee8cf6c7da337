//! A pattern, and reading its tree.

use rustc_hash::FxHashSet;

use super::geometry::{Cell, Rect};
use super::node::{LEAF_LEVEL, MAX_PLANES, Node, Rows, Square};
use crate::Limit;

/// A set of live cells. Under a rule with more than two states, each also has a
/// [`state`](Self::state), and whatever counts, bounds or lists cells takes all that are not 0.
///
/// It is a quadtree whose parts are shared: cloning costs nothing, an edit copies one path, and a
/// repetitive pattern of 10^15 cells is small. Check [`population`](Self::population) before
/// collecting [`cells`](Self::cells).
///
/// ```
/// use vivarium_engine::{Cell, Pattern, Rect};
///
/// let field = Pattern::filled(Rect::new((1, 1), (1_000_000_000, 1_000_000)));
/// let holed = field.difference(&Pattern::from_cells([(5, 5)])?);
///
/// assert_eq!(holed.population(), 999_999_999_999_999);
/// assert!(!holed.contains(Cell::new(5, 5)));
/// # Ok::<(), vivarium_engine::Limit>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    /// Centred on the origin, and no larger than it has to be.
    pub(super) root: Node,
    pub(super) level: u32,
}

pub(crate) const MIN_ROOT_LEVEL: u32 = LEAF_LEVEL + 1;

impl Pattern {
    /// The empty pattern.
    pub const fn new() -> Self {
        Self { root: Node::Empty, level: MIN_ROOT_LEVEL }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.root.population()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.root().bounds()
    }

    /// Whether `cell` is alive.
    pub fn contains(&self, cell: Cell) -> bool {
        let row = self.leaf_at(cell).rows()[(cell.y & 31) as usize];
        row >> (cell.x & 31) & 1 == 1
    }

    /// The live cells, one at a time, in no stated order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.leaves(Rect::EVERYWHERE).flat_map(|(corner, rows)| cells_of(corner, rows))
    }

    /// The leaf that holds `cell`.
    pub(crate) fn leaf_at(&self, cell: Cell) -> &Node {
        if !self.bounds().is_some_and(|bounds| {
            let (min, max) = (bounds.top_left(), bounds.bottom_right());
            (min.x >> LEAF_LEVEL..=max.x >> LEAF_LEVEL).contains(&(cell.x >> LEAF_LEVEL))
                && (min.y >> LEAF_LEVEL..=max.y >> LEAF_LEVEL).contains(&(cell.y >> LEAF_LEVEL))
        }) {
            return &Node::Empty;
        }
        let corner = self.root().corner;
        let (x, y) = (cell.x.abs_diff(corner.x), cell.y.abs_diff(corner.y));
        (LEAF_LEVEL..self.level).rev().fold(&self.root, |node, bit| {
            &node.children()[((x >> bit & 1) + 2 * (y >> bit & 1)) as usize]
        })
    }

    /// Like `leaves`, with their states.
    pub(crate) fn leaf_nodes(&self, area: Rect) -> impl Iterator<Item = (Cell, &Node)> {
        let mut stack = vec![self.root()];
        std::iter::from_fn(move || {
            loop {
                let square = stack.pop()?;
                if square.bounds().and_then(|bounds| bounds.intersection(area)).is_none() {
                    continue;
                }
                if square.level == LEAF_LEVEL {
                    return Some((square.corner, square.node));
                }
                stack.extend(square.children().into_iter().rev());
            }
        })
    }

    /// The heap memory of the tree, with each shared part counted once.
    pub fn memory_bytes(&self) -> usize {
        fn visit(node: &Node, seen: &mut FxHashSet<usize>) -> usize {
            if node.is_empty() || !seen.insert(node.id()) {
                return 0;
            }
            node.bytes() + node.children().iter().map(|child| visit(child, seen)).sum::<usize>()
        }
        visit(&self.root, &mut FxHashSet::default())
    }

    /// The root, padded with empty space up to `level`.
    pub(crate) fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, level| {
            let padded = std::array::from_fn(|index| {
                let mut children = [const { Node::Empty }; 4];
                children[3 - index] = root.children()[index].clone();
                Node::branch(level, children)
            });
            Node::branch(level + 1, padded)
        })
    }
}

// The tree itself, for readers, writers and analysis.
#[doc(hidden)]
impl Pattern {
    /// The whole tree. Its corner is at -2^(level - 1) on both axes.
    pub fn root(&self) -> Square<'_> {
        let corner = -1 << (self.level - 1);
        Square { node: &self.root, level: self.level, corner: Cell::new(corner, corner) }
    }

    /// The corner and cells of each leaf whose live cells' bounds reach into `area`.
    pub fn leaves(&self, area: Rect) -> impl Iterator<Item = (Cell, &Rows)> {
        self.leaf_nodes(area).map(|(corner, leaf)| (corner, leaf.rows()))
    }

    /// The memory of the tree, and of the tables that an engine makes as it takes the tree in.
    pub fn working_bytes(&self) -> usize {
        self.memory_bytes() / 2 * 3
    }

    /// The pattern of a root centred on the origin, whose cells are within the coordinate limit.
    pub fn from_root(mut root: Node, mut level: u32) -> Self {
        while level > MIN_ROOT_LEVEL {
            let inner: [&Node; 4] =
                std::array::from_fn(|index| &root.children()[index].children()[3 - index]);
            if inner.iter().map(|node| node.population()).sum::<u128>() != root.population() {
                break;
            }
            level -= 1;
            root = Node::branch(level, inner.map(Node::clone));
        }
        Self { root, level }
    }

    /// The cells of a node of `level`, which is at most 64, with its top-left cell at `corner`.
    pub fn placed(node: &Node, level: u32, corner: (i128, i128)) -> Result<Self, Limit> {
        Self::from_node(node, level, corner)
    }

    /// This pattern with one plane of its leaves replaced. `plane` has no other cells than it.
    pub fn with_plane(&self, index: usize, plane: &Self) -> Self {
        let leaf = |a: &Node, b: &Node| {
            let planes = |at| if at == index { *b.rows() } else { *a.plane(at) };
            Node::with_planes(*a.rows(), &std::array::from_fn::<_, MAX_PLANES, _>(planes))
        };
        self.merge(plane, |a, b| b.is_empty().then(|| a.clone()), leaf)
    }
}

/// The live cells of the leaf at `corner`.
pub fn cells_of(corner: Cell, rows: &Rows) -> impl Iterator<Item = Cell> {
    (corner.y..).zip(rows).flat_map(move |(y, &row)| {
        set_bits(row.into()).map(move |x| Cell::new(corner.x + i64::from(x), y))
    })
}

/// The positions of the 1 bits, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        position
    })
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.population() == other.population()
            && self.bounds() == other.bounds()
            && self.symmetric_difference(other).is_empty()
    }
}

impl Eq for Pattern {}

impl std::fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let first: Vec<_> = self.cells().take(64).map(|cell| (cell.x, cell.y)).collect();
        write!(formatter, "Pattern of {} cells, starting {first:?}", self.population())?;
        if self.highest_state() > 1 {
            let states: Vec<_> = self.states().take(64).map(|(_, state)| state).collect();
            write!(formatter, " in states {states:?}")?;
        }
        Ok(())
    }
}
