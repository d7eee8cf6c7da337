//! Counting, bounding and drawing the board in the store, which is cheaper than a snapshot.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;

use super::item::{EMPTY, Id};
use super::store::{Leaf, Root, Store};
use crate::pattern::node::LEAF_SIDE;
use crate::raster::Raster;
use crate::{Cell, Limit, Rect};

impl<L: Leaf> Store<L> {
    /// The live cells of a board, if 64 bits can count them. The counts are kept in the branches'
    /// notes, so this is not for StreamLife.
    pub fn population(&self, root: Root) -> Option<u64> {
        Some(self.count_all(root.quadrants, root.level - 1)).filter(|&count| count < u64::MAX)
    }

    fn count_all(&self, squares: [Id; 4], level: u32) -> u64 {
        squares.into_iter().fold(0, |sum, id| self.count(id, level).saturating_add(sum))
    }

    fn count(&self, id: Id, level: u32) -> u64 {
        if id == EMPTY {
            return 0;
        }
        if level == L::LEVEL {
            return self.leaves[id].rows().iter().map(|row| row.count_ones()).sum::<u32>().into();
        }
        let branch = &self.branches[id];
        if branch.note.load(Relaxed) == 0 {
            branch.note.store(self.count_all(branch.quadrants, level - 1), Relaxed);
        }
        branch.note.load(Relaxed)
    }

    /// The smallest rectangle around a trimmed board's cells, unless some are past the limit.
    pub fn bounds(&self, root: Root) -> Result<Option<Rect>, Limit> {
        if root.quadrants == [EMPTY; 4] {
            return Ok(None);
        }
        if root.level > 64 {
            return Err(Limit::Coordinates);
        }
        let [left, right, top, bottom] = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(axis, end)| self.edge(root, axis, end) - (1 << (root.level - 1)));
        Ok(Some(Rect::new(Cell::checked(left, top)?, Cell::checked(right, bottom)?)))
    }

    /// How far along `axis` the first (`end` 0) or last (`end` 1) live cell is. It goes down the
    /// tree with only the distinct squares that lie on that edge.
    fn edge(&self, root: Root, axis: usize, end: usize) -> i128 {
        let mut offset = 0;
        let mut groups = vec![root.quadrants];
        let mut squares = FxHashSet::default();
        for level in (L::LEVEL..root.level).rev() {
            squares.clear();
            for half in [end, 1 - end] {
                let in_half = [half << axis, half << axis | 2 >> axis];
                let found = groups.iter().flat_map(|group| in_half.map(|index| group[index]));
                squares.extend(found.filter(|&id| id != EMPTY));
                if !squares.is_empty() {
                    offset += (half as i128) << level;
                    break;
                }
            }
            if level > L::LEVEL {
                groups = squares.iter().map(|&id| self.branches[id].quadrants).collect();
            }
        }
        let rows = squares.iter().flat_map(|&id| self.leaves[id].rows().into_iter().enumerate());
        let occupied = rows.fold(0, |occupied, (y, row)| {
            occupied | if axis == 0 { row } else { u32::from(row != 0) << y }
        });
        offset + i128::from(if end == 0 { occupied.trailing_zeros() } else { occupied.ilog2() })
    }

    /// Adds the part in view of a board of two states, whose population can be counted.
    pub fn paint(&self, root: Root, raster: &mut Raster) {
        let view = raster.area();
        let corner = -1 << (root.level - 1);
        Painter { store: self, raster, view }.quadrants(root.quadrants, root.level, [corner; 2]);
    }
}

struct Painter<'a, L> {
    store: &'a Store<L>,
    raster: &'a mut Raster,
    view: Rect,
}

impl<L: Leaf> Painter<'_, L> {
    fn quadrants(&mut self, quadrants: [Id; 4], level: u32, [left, top]: [i64; 2]) {
        let (level, side) = (level - 1, 1u64 << (level - 1));
        let (min, max) = (self.view.top_left(), self.view.bottom_right());
        for (index, id) in (0..).zip(quadrants) {
            let x = left.wrapping_add_unsigned(side * (index & 1));
            let y = top.wrapping_add_unsigned(side * (index >> 1));
            let reaches =
                |start: i64, min, max| start <= max && start.wrapping_add_unsigned(side - 1) >= min;
            if id == EMPTY || !reaches(x, min.x, max.x) || !reaches(y, min.y, max.y) {
                continue;
            }
            if level <= self.raster.scale() {
                self.raster.add_count(Cell::new(x, y), self.store.count(id, level).into());
            } else if level > L::LEVEL {
                self.quadrants(self.store.branches[id].quadrants, level, [x, y]);
            } else {
                let leaf = self.store.leaves[id].rows();
                for band in (0..LEAF_SIDE).step_by(8) {
                    let rows = std::array::from_fn(|row| leaf[band + row].into());
                    self.raster.add_band(Cell::new(x, y + band as i64), &rows);
                }
            }
        }
    }
}
