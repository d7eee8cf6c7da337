//! From tiles to a pattern. The engine keeps its last snapshot, and the next one replaces only the
//! leaves under tiles that were visited since.
//!
//! The work goes by *blocks* of 96 × 96 cells, which are both 2 × 2 tiles and 3 × 3 leaves.

use rustc_hash::FxHashSet;

use super::board::Board;
use super::geometry::{MARGIN, Place, SIDE};
use crate::life::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node};
use crate::life::{Cell, Pattern};

/// Brings `snapshot` up to date with the tiles that are marked as unsaved.
pub fn update(snapshot: &mut Pattern, board: &mut Board) {
    let unsaved = board.unsaved.iter().map(|tile| board.tile_index.places[tile]);
    let (mut seen, mut changes) = (FxHashSet::default(), Vec::new());
    for place in unsaved.chain(std::mem::take(&mut board.erased)) {
        let block = Place { x: place.x & !1, y: place.y & !1 };
        if !seen.insert(block) {
            continue;
        }
        for (x, column) in (block.corner().x..).step_by(LEAF_SIDE).zip(&board.columns(block)) {
            for (y, rows) in (block.corner().y..).step_by(LEAF_SIDE).zip(column.as_chunks().0) {
                let corner = Cell::new(x, y);
                if snapshot.leaf_at(corner).rows() != rows {
                    changes.push((corner, Node::leaf(*rows)));
                }
            }
        }
    }
    if !changes.is_empty() {
        *snapshot = snapshot.with_squares(LEAF_LEVEL, changes);
    }
    board.saved.add_all(&board.unsaved);
    board.unsaved.clear();
}

impl Board {
    /// The cells of the block whose first tile is at `block`, as three columns of leaves.
    fn columns(&self, block: Place) -> [[u32; 2 * SIDE]; 3] {
        let mut columns = [[0; 2 * SIDE]; 3];
        for half in 0..2 {
            let [west, east] = [block.x, block.x + 1]
                .map(|x| self.rows(self.tile_index.find(Place { x, y: block.y + half as i64 })));
            for y in 0..SIDE {
                let (west, east) = (west[y] >> MARGIN, east[y] >> MARGIN);
                columns[0][half * SIDE + y] = west as u32;
                columns[1][half * SIDE + y] =
                    (west >> LEAF_SIDE | east << (SIDE - LEAF_SIDE)) as u32;
                columns[2][half * SIDE + y] = (east >> (2 * LEAF_SIDE - SIDE)) as u32;
            }
        }
        columns
    }
}
