//! Looking at the cells near every cell of a pattern, once for each distinct part of its tree.

use rustc_hash::FxHashMap;
use vivarium_engine::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use vivarium_engine::{Cell, Limit, Memory, Pattern, Rect};

/// How far right of and below a cell one pass can look.
const REACH: i64 = LEAF_SIDE as i64;
/// A result, and its entry in the memo.
const BYTES_PER_NODE: usize = 256;

/// Four leaves, as rows.
type Window = [u64; 2 * LEAF_SIDE];
/// A column and a row of a window.
type Offset = (u8, u8);

/// The cells from which each of the offsets `on` leads to a live cell, and none of `off` does.
pub fn all_of(
    pattern: &Pattern,
    on: &Pattern,
    off: &Pattern,
    memory: Memory,
) -> Result<Pattern, Limit> {
    let (mut found, mut only_off) = (None::<Pattern>, off.clone());
    for (corner, block) in blocks(on) {
        let area = block_at(corner);
        let (on, off) = (offsets(&block, corner), offsets(&off.cropped(area), corner));
        only_off = only_off.difference(&Pattern::filled(area));
        let leaf = |window: &Window| {
            let mut rows = [!0; LEAF_SIDE];
            for (offset, flip) in on.iter().map(|it| (it, 0)).chain(off.iter().map(|it| (it, !0))) {
                rows.iter_mut()
                    .zip(shifted(window, *offset))
                    .for_each(|(row, it)| *row &= it ^ flip);
                if rows == [0; LEAF_SIDE] {
                    break;
                }
            }
            rows
        };
        let here = map(pattern, leaf, corner, memory)?;
        let so_far = found.map_or(here.clone(), |it| it.intersection(&here));
        if so_far.is_empty() {
            return Ok(so_far);
        }
        found = Some(so_far);
    }
    Ok(found.unwrap_or_default().difference(&any_of(pattern, &only_off, memory)?))
}

/// The cells from which one of the offsets in `cells` leads to a live cell.
pub fn any_of(pattern: &Pattern, cells: &Pattern, memory: Memory) -> Result<Pattern, Limit> {
    blocks(cells).try_fold(Pattern::new(), |found, (corner, block)| {
        let offsets = offsets(&block, corner);
        let leaf = |window: &Window| {
            let mut rows = [0; LEAF_SIDE];
            for &offset in &offsets {
                rows.iter_mut().zip(shifted(window, offset)).for_each(|(row, it)| *row |= it);
            }
            rows
        };
        Ok(found.union(&map(pattern, leaf, corner, memory)?))
    })
}

/// The squares that one pass can take, and their corners. The first starts one cell outside the
/// bounds, so that a small pattern and the cells round it are in one.
fn blocks(cells: &Pattern) -> impl Iterator<Item = (Cell, Pattern)> {
    cells.bounds().into_iter().flat_map(move |bounds| {
        let (first, last) = (bounds.grown(1).top_left(), bounds.bottom_right());
        let steps = |from, to| (from..=to).step_by(REACH as usize);
        let corners =
            steps(first.y, last.y).flat_map(move |y| steps(first.x, last.x).map(move |x| (x, y)));
        corners
            .map(Cell::from)
            .map(|it| (it, cells.cropped(block_at(it))))
            .filter(|(_, block)| !block.is_empty())
    })
}

fn block_at(corner: Cell) -> Rect {
    Rect::new(corner, (corner.x + REACH - 1, corner.y + REACH - 1))
}

fn offsets(cells: &Pattern, corner: Cell) -> Vec<Offset> {
    cells.cells().map(|it| ((it.x - corner.x) as u8, (it.y - corner.y) as u8)).collect()
}

fn shifted(window: &Window, (x, y): Offset) -> impl Iterator<Item = u32> {
    window[usize::from(y)..][..LEAF_SIDE].iter().map(move |row| (row >> x) as u32)
}

/// The pattern in which each leaf is what `leaf` makes of itself and the three to its right and
/// below, moved back by `origin`. Empty space must stay empty.
fn map(
    pattern: &Pattern,
    leaf: impl Fn(&Window) -> Rows,
    origin: Cell,
    memory: Memory,
) -> Result<Pattern, Limit> {
    let (root, mut mapper) = (pattern.root(), Mapper { leaf, memo: FxHashMap::default(), memory });
    let (x, y) = root.corner.wide();
    let mut result = Pattern::new();
    for place in 0..4 {
        let mut group = [&Node::Empty; 4];
        group[place] = root.node;
        let back = |is_back: usize, by: i64| ((is_back as i128) << root.level) + i128::from(by);
        let corner = (x - back(place & 1, origin.x), y - back(place >> 1, origin.y));
        result =
            result.union(&Pattern::placed(&mapper.node(group, root.level)?, root.level, corner)?);
    }
    Ok(result)
}

struct Mapper<F> {
    leaf: F,
    memo: FxHashMap<[usize; 4], Node>,
    memory: Memory,
}

impl<F: Fn(&Window) -> Rows> Mapper<F> {
    /// The result for the first of a 2 × 2 group of nodes.
    fn node(&mut self, group: [&Node; 4], level: u32) -> Result<Node, Limit> {
        let key = group.map(Node::id);
        if let Some(known) = self.memo.get(&key).or((key == [0; 4]).then_some(&Node::Empty)) {
            return Ok(known.clone());
        }
        self.memory.check(self.memo.len().saturating_mul(BYTES_PER_NODE))?;
        let node = if level == LEAF_LEVEL {
            let rows = group.map(Node::rows);
            Node::leaf((self.leaf)(&std::array::from_fn(|y| {
                let (left, y) = (y / LEAF_SIDE * 2, y % LEAF_SIDE);
                u64::from(rows[left][y]) | u64::from(rows[left + 1][y]) << LEAF_SIDE
            })))
        } else {
            let part = |x: usize, y: usize| &group[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
            let mut children = [const { Node::Empty }; 4];
            for (index, child) in children.iter_mut().enumerate() {
                let (x, y) = (index & 1, index >> 1);
                let group = [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)];
                *child = self.node(group, level - 1)?;
            }
            Node::branch(level, children)
        };
        self.memo.insert(key, node.clone());
        Ok(node)
    }
}
