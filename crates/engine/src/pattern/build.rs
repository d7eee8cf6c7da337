//! Making patterns from cells, leaves, rectangles and chance.

use rustc_hash::FxHashMap;

use super::geometry::{Cell, Rect};
use super::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use super::tree::{MIN_ROOT_LEVEL, Pattern};
use crate::Limit;

/// The most leaves that [`Pattern::random`] fills: 16,384 cells squared, and a margin.
const MAX_RANDOM_LEAVES: u128 = 520 * 520;

impl Pattern {
    /// The pattern with these live cells. A repeated cell counts once.
    pub fn from_cells<C: Into<Cell>>(cells: impl IntoIterator<Item = C>) -> Result<Self, Limit> {
        let mut builder = Builder::default();
        for cell in cells {
            builder.add(cell.into())?;
        }
        Ok(builder.finish())
    }

    /// Every cell of `area`, however large it is.
    pub fn filled(area: Rect) -> Self {
        type Span = [i128; 2];
        fn fill(
            level: u32,
            spans: [Span; 2],
            memo: &mut FxHashMap<(u32, [Span; 2]), Node>,
        ) -> Node {
            let [columns, rows] = spans.map(|span| span.map(|end| end.clamp(0, 1 << level)));
            if columns[0] == columns[1] || rows[0] == rows[1] {
                return Node::Empty;
            }
            if let Some(node) = memo.get(&(level, [columns, rows])) {
                return node.clone();
            }
            let node = if level == LEAF_LEVEL {
                let row = ((1u64 << columns[1]) - (1u64 << columns[0])) as u32;
                Node::leaf(std::array::from_fn(|y| {
                    if (rows[0]..rows[1]).contains(&(y as i128)) { row } else { 0 }
                }))
            } else {
                let within =
                    |span: Span, half: usize| span.map(|end| end - ((half as i128) << (level - 1)));
                let quadrant = |index| {
                    fill(level - 1, [within(columns, index & 1), within(rows, index >> 1)], memo)
                };
                Node::branch(level, std::array::from_fn(quadrant))
            };
            memo.insert((level, [columns, rows]), node.clone());
            node
        }

        let level = root_level_for(area.top_left()).max(root_level_for(area.bottom_right()));
        let ((left, top), (right, bottom)) = (area.top_left().wide(), area.bottom_right().wide());
        let spans = [[left, right + 1], [top, bottom + 1]]
            .map(|span| span.map(|end| end + (1 << (level - 1))));
        Self::from_root(fill(level, spans, &mut FxHashMap::default()), level)
    }

    /// Every cell of some small areas.
    pub(crate) fn covering(areas: impl Iterator<Item = Rect>) -> Self {
        let mut builder = Builder::default();
        for area in areas {
            let (min, max) = (area.top_left(), area.bottom_right());
            for left in (min.x & !31..=max.x).step_by(LEAF_SIDE) {
                let columns =
                    u32::MAX << (min.x - left).max(0) & u32::MAX >> (left + 31 - max.x).max(0);
                for top in (min.y & !31..=max.y).step_by(LEAF_SIDE) {
                    let rows = builder.leaves.entry(Cell::new(left, top)).or_default();
                    (min.y.max(top)..=max.y.min(top + 31))
                        .for_each(|y| rows[(y - top) as usize] |= columns);
                }
            }
        }
        builder.finish()
    }

    /// A soup: each cell of `area` is alive with probability `density`, to the nearest 1/256.
    /// The same seed gives the same soup wherever the area is.
    pub fn random(area: Rect, density: f64, seed: u64) -> Result<Self, Limit> {
        let [columns, rows] =
            [area.width(), area.height()].map(|side| side.div_ceil(LEAF_SIDE as u64));
        if u128::from(columns) * u128::from(rows) > MAX_RANDOM_LEAVES {
            return Err(Limit::SoupTooLarge);
        }
        let chance = (density.clamp(0.0, 1.0) * 256.0).round() as u32;
        let mut random = fastrand::Rng::with_seed(seed);
        // From its lowest bit up, each bit of `chance` halves the distance to 1 or to 0.
        let mut row = |_| match chance {
            256 => u32::MAX,
            _ => (chance.trailing_zeros()..8).fold(0, |row, bit| {
                if chance >> bit & 1 == 1 { row | random.u32(..) } else { row & random.u32(..) }
            }),
        };
        let leaves = (0..rows as i64)
            .flat_map(|y| {
                (0..columns as i64).map(move |x| Cell::new(x << LEAF_LEVEL, y << LEAF_LEVEL))
            })
            .map(|corner| (corner, Node::leaf(std::array::from_fn(&mut row))))
            .collect();
        let size = Rect::new((0, 0), (area.width() as i64 - 1, area.height() as i64 - 1));
        let corner = area.top_left();
        Self::new().with_squares(LEAF_LEVEL, leaves).cropped(size).translated(corner.x, corner.y)
    }

    /// This pattern with some squares of `level` replaced, sharing all the rest. Each corner is a
    /// multiple of 2^level and is listed once, and the new cells are within the coordinate limit.
    pub(crate) fn with_squares(&self, level: u32, mut squares: Vec<(Cell, Node)>) -> Self {
        let levels = squares.iter().map(|(corner, _)| root_level_for(*corner));
        let root_level = levels.fold(self.level.max(level + 1), u32::max);
        for (corner, _) in &mut squares {
            // From here on, a corner's bits spell the path from the root.
            let half = 1u64 << (root_level - 1);
            corner.x = corner.x.wrapping_add_unsigned(half);
            corner.y = corner.y.wrapping_add_unsigned(half);
        }
        let root = replace(&self.root_at(root_level), root_level, level, &mut squares);
        Self::from_root(root, root_level)
    }
}

/// The level of the smallest root that holds `cell`.
fn root_level_for(cell: Cell) -> u32 {
    let magnitude = (cell.x ^ (cell.x >> 63)) | (cell.y ^ (cell.y >> 63));
    (65 - magnitude.leading_zeros()).max(MIN_ROOT_LEVEL)
}

fn replace(node: &Node, level: u32, target_level: u32, squares: &mut [(Cell, Node)]) -> Node {
    match squares {
        [] => node.clone(),
        [.., (_, new)] if level == target_level => std::mem::take(new),
        _ => {
            let (north, south) = partition(squares, |path| path.y >> (level - 1) & 1 == 0);
            let [(a, b), (c, d)] =
                [north, south].map(|half| partition(half, |path| path.x >> (level - 1) & 1 == 0));
            let quadrants = [a, b, c, d];
            let child = |index: usize| {
                replace(&node.children()[index], level - 1, target_level, quadrants[index])
            };
            Node::branch(level, std::array::from_fn(child))
        }
    }
}

type Squares<'a> = &'a mut [(Cell, Node)];

fn partition(
    squares: Squares<'_>,
    goes_first: impl Fn(Cell) -> bool,
) -> (Squares<'_>, Squares<'_>) {
    let mut split = 0;
    for index in 0..squares.len() {
        if goes_first(squares[index].0) {
            squares.swap(split, index);
            split += 1;
        }
    }
    squares.split_at_mut(split)
}

/// Gathers cells in any order.
#[derive(Default)]
pub struct Builder {
    leaves: FxHashMap<Cell, Rows>,
}

impl Builder {
    /// Makes `cell` alive.
    pub fn add(&mut self, cell: Cell) -> Result<(), Limit> {
        if !Rect::EVERYWHERE.contains(cell) {
            return Err(Limit::Coordinates);
        }
        let rows = self.leaves.entry(Cell::new(cell.x & !31, cell.y & !31)).or_default();
        rows[(cell.y & 31) as usize] |= 1 << (cell.x & 31);
        Ok(())
    }

    /// The cells added.
    pub fn finish(self) -> Pattern {
        let leaves = self.leaves.into_iter().map(|(corner, rows)| (corner, Node::leaf(rows)));
        Pattern::new().with_squares(LEAF_LEVEL, leaves.collect())
    }
}
