//! From tiles to a pattern. The engine keeps its last snapshot, and the next one replaces only the
//! leaves under tiles that were visited since.
//!
//! The work goes by *blocks* of 96 × 96 cells, which are both 2 × 2 tiles and 3 × 3 leaves.

use rustc_hash::FxHashSet;

use super::geometry::{MARGIN, Place, SIDE};
use super::store::{BitStore, Sides};
use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use crate::{Cell, Pattern, Rect};

/// Brings `snapshot` up to date with the tiles that are marked as unsaved.
pub fn update(snapshot: &mut Pattern, board: &mut BitStore) {
    let unsaved = board.unsaved.iter().map(|tile| board.tile_index.places[tile]);
    let (mut seen, mut changes) = (FxHashSet::default(), Vec::new());
    for place in unsaved.chain(std::mem::take(&mut board.erased)) {
        if seen.insert(block_of(place)) {
            board.add_changes(block_of(place), snapshot, &mut changes);
        }
    }
    if !changes.is_empty() {
        *snapshot = snapshot.with_squares(LEAF_LEVEL, changes);
    }
    board.saved.add_all(&board.unsaved);
    board.unsaved.clear();
}

/// The cells in `area`, unless it meets more blocks than are worth reading apart from a snapshot.
pub fn part(board: &BitStore, area: Rect) -> Option<Pattern> {
    (area.width().max(area.height()) <= 2 * SIDE as u64).then_some(())?;
    let blocks = FxHashSet::from_iter(Place::within(area).map(block_of));
    let (empty, mut leaves) = (Pattern::new(), Vec::new());
    blocks.into_iter().for_each(|block| board.add_changes(block, &empty, &mut leaves));
    Some(empty.with_squares(LEAF_LEVEL, leaves).cropped(area))
}

/// The first tile of the block that holds `place`.
fn block_of(place: Place) -> Place {
    Place { x: place.x & !1, y: place.y & !1 }
}

impl BitStore {
    /// Lists the leaves of a block that differ from those of `old`.
    fn add_changes(&self, block: Place, old: &Pattern, changes: &mut Vec<(Cell, Node)>) {
        let cells = self.block_leaves(&self.sides, block);
        let planes =
            Vec::from_iter(self.planes.iter().map(|sides| self.block_leaves(sides, block)));
        for (index, rows) in cells.iter().enumerate() {
            let [x, y] = [index / 3, index % 3].map(|leaves| (leaves * LEAF_SIDE) as i64);
            let corner = Cell::new(block.corner().x + x, block.corner().y + y);
            let (old, planes) = (old.leaf_at(corner), planes.iter().map(|plane| plane[index]));
            if old.rows() != rows || planes.clone().zip(0..).any(|(it, at)| it != *old.plane(at)) {
                changes.push((corner, Node::with_planes(*rows, &Vec::from_iter(planes))));
            }
        }
    }

    /// The cells of the block whose first tile is at `block`, as three columns of three leaves.
    fn block_leaves(&self, sides: &Sides, block: Place) -> [Rows; 9] {
        let mut columns = [[0; 2 * SIDE]; 3];
        for half in 0..2 {
            let [west, east] = [block.x, block.x + 1].map(|x| {
                &sides[self.front][self.tile_index.find(Place { x, y: block.y + half as i64 })].0
            });
            for y in 0..SIDE {
                let (west, east) = (west[y] >> MARGIN, east[y] >> MARGIN);
                columns[0][half * SIDE + y] = west as u32;
                columns[1][half * SIDE + y] =
                    (west >> LEAF_SIDE | east << (SIDE - LEAF_SIDE)) as u32;
                columns[2][half * SIDE + y] = (east >> (2 * LEAF_SIDE - SIDE)) as u32;
            }
        }
        bytemuck::cast::<[[u32; 2 * SIDE]; 3], _>(columns)
    }
}
