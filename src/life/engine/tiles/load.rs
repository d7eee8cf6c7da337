//! From a pattern to tiles. An edit rewrites only the tiles under leaves that the pattern does not
//! share with the last snapshot. Any other pattern is unpacked onto an empty board.

use std::cmp::max_by_key;

use super::board::{Board, NOTHING};
use super::geometry::{INNER, MARGIN, Place, leaf_area};
use crate::life::pattern::node::{LEAF_LEVEL, Node, Square};
use crate::life::{Cell, Limit, Pattern};

/// The leaves that one slice of an unpacking copies.
const SLICE: usize = 256;

/// A pattern that is being copied onto tiles.
pub struct Unpacking {
    pub(super) pattern: Pattern,
    /// The squares that are still to be copied, with their levels and corners.
    squares: Vec<(Node, u32, Cell)>,
}

impl Unpacking {
    /// Starts on `pattern`.
    pub fn new(pattern: &Pattern) -> Self {
        let Square { node, level, corner } = pattern.root();
        Self { pattern: pattern.clone(), squares: vec![(node.clone(), level, corner)] }
    }

    /// Copies one slice onto `board`, and returns whether it was the last.
    pub(super) fn slice_onto(&mut self, board: &mut Board) -> Result<bool, Limit> {
        let mut copied = 0;
        while copied < SLICE {
            let Some((node, level, corner)) = self.squares.pop() else { return Ok(true) };
            let square = Square { node: &node, level, corner };
            if level > LEAF_LEVEL + 2 {
                let occupied = square.children().into_iter().filter(|part| !part.node.is_empty());
                let owned = |part: Square| (part.node.clone(), part.level, part.corner);
                self.squares.extend(occupied.rev().map(owned));
                continue;
            }
            each_change(&Node::Empty, square, &mut |leaf| {
                copied += 1;
                board.wake_around(leaf).map(|()| board.write(leaf))
            })?;
        }
        Ok(self.squares.is_empty())
    }
}

/// Changes a board that holds `before` to hold `after`.
pub fn apply_edit(board: &mut Board, before: &Pattern, after: &Pattern) -> Result<(), Limit> {
    let larger = max_by_key(before.root(), after.root(), |root| root.level);
    let (old, new) = (before.root_at(larger.level), after.root_at(larger.level));
    let new = Square { node: &new, ..larger };
    // Every tile is made before any is written, so running out of room changes no cell.
    each_change(&old, new, &mut |leaf| board.wake_around(leaf))?;
    each_change(&old, new, &mut |leaf| {
        board.write(leaf);
        Place::within(leaf_area(leaf.corner)).for_each(|place| board.wake_neighbours(place));
        Ok(())
    })
}

/// Calls `visit` with each leaf of `new` that differs from the one in its place in `old`.
fn each_change(
    old: &Node,
    new: Square,
    visit: &mut impl FnMut(Square) -> Result<(), Limit>,
) -> Result<(), Limit> {
    if old.id() == new.node.id() {
        return Ok(());
    }
    if new.level == LEAF_LEVEL {
        return if old.is_empty() || old.rows() != new.node.rows() { visit(new) } else { Ok(()) };
    }
    old.children()
        .iter()
        .zip(new.children())
        .try_for_each(|(old, new)| each_change(old, new, visit))
}

impl Board {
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
            let rows = &mut self.sides[self.front][tile].0[y.max(0) as usize..];
            for (to, &from) in rows.iter_mut().zip(&leaf.node.rows()[(-y).max(0) as usize..]) {
                *to = *to & !onto_tile(!0) | onto_tile(from);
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
