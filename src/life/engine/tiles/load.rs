//! From a pattern to tiles. An edit rewrites only the tiles under leaves that the pattern does not
//! share with the last snapshot. Any other pattern is unpacked onto an empty board.

use std::cmp::max_by_key;

use super::board::{Board, NOTHING, Place};
use super::counts::TileCounts;
use super::{INNER, MARGIN, SIDE, Tiles};
use crate::life::engine::Engine;
use crate::life::engine::size::{Size, changed_leaves};
use crate::life::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Square};
use crate::life::{Cell, Limit, Pattern, Rect};

/// The leaves that one slice of an unpacking copies.
const SLICE: usize = 256;
/// The most leaves that count as an edit. They are copied in one go.
const EDIT_LEAVES: u64 = 4096;

pub fn leaf_area(corner: Cell) -> Rect {
    Rect::new(corner, (corner.x + LEAF_SIDE as i64 - 1, corner.y + LEAF_SIDE as i64 - 1))
}

/// A pattern on its way onto tiles.
pub struct Unpacking {
    pattern: Pattern,
    /// The squares that are still to be copied, with their levels and corners.
    squares: Vec<(Node, u32, Cell)>,
}

impl Unpacking {
    /// Starts on `pattern`.
    pub fn new(pattern: &Pattern) -> Self {
        let Square { node, level, corner } = pattern.root();
        Self { pattern: pattern.clone(), squares: vec![(node.clone(), level, corner)] }
    }

    /// Copies a slice onto tiles that were cleared before the first, and says if it was the last.
    /// Until then, the tiles are of no use.
    pub fn slice(&mut self, tiles: &mut Tiles) -> Result<bool, Limit> {
        let is_done = self.slice_onto(&mut tiles.board)?;
        if is_done {
            tiles.snapshot = self.pattern.clone();
        }
        Ok(is_done)
    }

    fn slice_onto(&mut self, board: &mut Board) -> Result<bool, Limit> {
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

impl Tiles {
    /// Empties the board and gives its memory back.
    pub fn clear(&mut self) {
        self.replace_board(self.board.emptied());
    }

    /// No pattern with more leaves fits in the memory limit.
    pub fn most_leaves(&self) -> u64 {
        self.board.capacity() as u64 * (SIDE * SIDE) as u64 / (LEAF_SIDE * LEAF_SIDE) as u64
    }

    /// Roughly how many leaves the board would make.
    pub fn leaves(&self) -> u64 {
        2 * self.board.atlas.len() as u64
    }

    /// Takes `pattern` if it is an edit of the board and there is room, and says how many leaves
    /// that changed.
    pub fn edit(&mut self, pattern: &Pattern) -> Option<u64> {
        // Where the populations alone show that it is not, no snapshot is needed.
        if pattern.population() < self.population() / 4 {
            return None;
        }
        self.update_snapshot();
        let changes = changed_leaves(&self.snapshot, pattern, EDIT_LEAVES)?;
        if changes > 0 {
            self.abandon_pass();
        }
        let larger = max_by_key(self.snapshot.root(), pattern.root(), |root| root.level);
        let (old, new) = (self.snapshot.root_at(larger.level), pattern.root_at(larger.level));
        let (new, board) = (Square { node: &new, ..larger }, &mut self.board);
        // Every tile is made before any is written, so running out of room changes no cell.
        each_change(&old, new, &mut |leaf| board.wake_around(leaf)).ok()?;
        each_change(&old, new, &mut |leaf| {
            board.write(leaf);
            Place::within(leaf_area(leaf.corner)).for_each(|place| board.wake_neighbours(place));
            Ok(())
        })
        .ok()?;
        self.snapshot = pattern.clone();
        Some(changes)
    }

    /// Starts afresh with `pattern`, or changes nothing.
    pub(super) fn unpack(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        if Size::of(pattern).leaves > self.most_leaves() {
            return Err(self.board.out_of_memory());
        }
        let (mut board, mut unpacking) = (self.board.emptied(), Unpacking::new(pattern));
        while !unpacking.slice_onto(&mut board)? {}
        self.replace_board(board);
        self.snapshot = unpacking.pattern;
        Ok(())
    }

    fn replace_board(&mut self, board: Board) {
        (self.snapshot, self.snapshot_front) = (Pattern::new(), board.front);
        (self.board, self.counts, self.pass) = (board, TileCounts::default(), Default::default());
        self.work.iter_mut().for_each(Vec::clear);
    }
}

/// Shows `visit` each leaf of `new` that differs from the one in its place in `old`.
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
        let (edges, reach) = (self.atlas.edges, cells.grown(MARGIN as u64));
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
            let tile = self.atlas.find(place);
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

    /// Wakes the tile at `place` and those that see it, if there are any.
    fn wake_neighbours(&mut self, place: Place) {
        for place in self.atlas.edges.around(place) {
            match self.atlas.find(place) {
                NOTHING => {}
                tile => self.awake.insert(tile),
            }
        }
    }
}
