//! From a pattern to tiles. An edit rewrites only the tiles under leaves that the pattern does not
//! share with the last snapshot. Any other pattern is unpacked onto an empty board.

use super::geometry::{INNER, MARGIN, Place, SIDE, leaf_area};
use super::store::{BitStore, NOTHING};
use crate::engine::tiled::TileStore;
use crate::engine::unpacking::each_edit;
use crate::pattern::node::{LEAF_SIDE, Square};
use crate::{Limit, Pattern};

impl TileStore for BitStore {
    fn emptied(&self) -> Self {
        Self::new(self.tile_index.edges.grid, self.planes.len(), self.memory_mib)
    }

    fn add_leaf(&mut self, leaf: Square) -> Result<(), Limit> {
        self.wake_around(leaf).map(|()| self.write(leaf))
    }

    fn leaves(&self) -> u64 {
        2 * self.tile_index.len() as u64
    }

    fn most_leaves(&self) -> u64 {
        self.capacity() as u64 * (SIDE * SIDE) as u64 / (LEAF_SIDE * LEAF_SIDE) as u64
    }

    fn out_of_memory(&self) -> Limit {
        Limit::Memory { mib: self.memory_mib }
    }
}

impl BitStore {
    /// Changes a board that holds `before` to hold `after`.
    pub fn apply_edit(&mut self, before: &Pattern, after: &Pattern) -> Result<(), Limit> {
        // Every tile is made before any is written, so running out of room changes no cell.
        each_edit(before, after, |leaf| self.wake_around(leaf))?;
        each_edit(before, after, |leaf| {
            self.write(leaf);
            Place::within(leaf_area(leaf.corner)).for_each(|place| self.wake_neighbours(place));
            Ok(())
        })
    }

    /// Wakes every tile whose window holds a live cell of `leaf`, making those that are missing.
    fn wake_around(&mut self, leaf: Square) -> Result<(), Limit> {
        let Some(cells) = leaf.bounds() else { return Ok(()) };
        let (edges, reach) = (self.tile_index.edges, cells.grown(MARGIN as u64));
        let grid = edges.grid.area();
        Place::within(reach.intersection(grid).unwrap_or(cells))
            .try_for_each(|place| self.wake_place(place))?;
        if edges.grid.wraps() && reach.union(grid) != grid {
            Place::within(cells)
                .flat_map(|place| edges.around(place))
                .try_for_each(|place| self.wake_place(place))?;
        }
        Ok(())
    }

    /// Copies a leaf onto the fronts of the tiles under it.
    fn write(&mut self, leaf: Square) {
        for place in Place::within(leaf_area(leaf.corner)) {
            let tile = self.tile_index.find(place);
            if tile == NOTHING {
                continue;
            }
            let (x, y) = (leaf.corner.x - place.corner().x, leaf.corner.y - place.corner().y);
            let column = x + MARGIN as i64;
            let (up, down) = (column.max(0) as u32, (-column).max(0) as u32);
            let onto_tile = |row: u32| u64::from(row) << up >> down & INNER;
            let planes = (0..).map(|index| leaf.node.plane(index));
            let layers = [&mut self.sides].into_iter().chain(&mut self.planes);
            for (sides, source) in layers.zip([leaf.node.rows()].into_iter().chain(planes)) {
                let rows = &mut sides[self.front][tile].0[y.max(0) as usize..];
                for (to, &from) in rows.iter_mut().zip(&source[(-y).max(0) as usize..]) {
                    *to = *to & !onto_tile(!0) | onto_tile(from);
                }
            }
            for set in [&mut self.saved, &mut self.stale, &mut self.uncounted] {
                set.insert(tile);
            }
        }
    }

    /// Wakes the tile at `place` and those whose windows overlap it, if there are any.
    fn wake_neighbours(&mut self, place: Place) {
        for place in self.tile_index.edges.around(place) {
            match self.tile_index.find(place) {
                NOTHING => {}
                tile => self.awake.insert(tile),
            }
        }
    }
}
