//! Moving cells between tiles and patterns.
//!
//! The engine keeps its last snapshot. The next one replaces only the leaves under tiles that were
//! visited since, and loading a pattern rewrites only the tiles under leaves that it does not share.

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, NOTHING, Place};
use super::census::Census;
use super::{INNER, MARGIN, SIDE, Tiles};
use crate::life::pattern::node::{self, LEAF_LEVEL, LEAF_SIDE, Node, Square};
use crate::life::{Cell, Limit, Pattern, Rect};

/// The corners of the leaves that reach into `area`.
pub fn leaves_within(area: Rect) -> impl Iterator<Item = Cell> {
    let (min, max) = (area.top_left(), area.bottom_right());
    let span =
        |min: i64, max: i64| (min >> LEAF_LEVEL..=max >> LEAF_LEVEL).map(|leaf| leaf << LEAF_LEVEL);
    span(min.y, max.y).flat_map(move |y| span(min.x, max.x).map(move |x| Cell::new(x, y)))
}

pub fn leaf_area(corner: Cell) -> Rect {
    Rect::new(corner, (corner.x + LEAF_SIDE as i64 - 1, corner.y + LEAF_SIDE as i64 - 1))
}

/// How a leaf lies on a tile.
struct Overlap {
    /// The bit of the tile's rows under the leaf's left column, plus 32 so that it is positive.
    shift: u32,
    leaf_top: usize,
    tile_top: usize,
    height: usize,
}

impl Overlap {
    fn new(leaf: Cell, place: Place) -> Self {
        let (x, y) = (leaf.x - place.corner().x, leaf.y - place.corner().y);
        let (leaf_top, tile_top) = ((-y).max(0) as usize, y.max(0) as usize);
        let height = (LEAF_SIDE - leaf_top).min(SIDE - tile_top);
        Self { shift: (x + MARGIN as i64 + 32) as u32, leaf_top, tile_top, height }
    }

    fn onto_tile(&self, row: u32) -> u64 {
        match self.shift.checked_sub(32) {
            Some(left) => (u64::from(row) << left) & INNER,
            None => (u64::from(row) >> (32 - self.shift)) & INNER,
        }
    }

    fn onto_leaf(&self, row: u64) -> u32 {
        match self.shift.checked_sub(32) {
            Some(right) => (row >> right) as u32,
            None => (row << (32 - self.shift)) as u32,
        }
    }
}

impl Tiles {
    pub(super) fn update_snapshot(&mut self) {
        if std::mem::replace(&mut self.snapshot_front, self.board.front) != self.board.front {
            self.count();
            self.census.blinking().for_each(|tile| self.board.unsaved.insert(tile));
        }
        let board = &mut self.board;
        let unsaved = board.unsaved.iter().map(|tile| board.atlas.places[tile]);
        let mut seen = FxHashSet::default();
        let changes: Vec<_> = unsaved
            .chain(std::mem::take(&mut board.erased))
            .flat_map(|place| leaves_within(place.area()))
            .filter(|&corner| seen.insert(corner))
            .map(|corner| (corner, board.read_leaf(corner)))
            .filter(|(corner, rows)| self.snapshot.leaf_at(*corner).rows() != rows)
            .map(|(corner, rows)| (corner, Node::leaf(rows)))
            .collect();
        if !changes.is_empty() {
            self.snapshot = self.snapshot.with_squares(LEAF_LEVEL, changes);
        }
        board.saved.add_all(&board.unsaved);
        board.unsaved.clear();
    }

    pub(super) fn replace_cells(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        // An edit is small beside the board. For any other pattern it is quicker to start afresh,
        // and where the sizes alone show that, no snapshot is needed.
        let room = self.board.capacity().saturating_sub(self.board.atlas.len());
        let mut edit = None;
        if pattern.population() >= self.snapshot.population() / 4 {
            self.update_snapshot();
            edit =
                Plan::new(&self.snapshot, pattern, &self.board, self.board.atlas.len() + 64, room);
        }
        let plan = match edit {
            Some(plan) => plan,
            None => {
                let board = Board::new(self.board.atlas.edges.grid, self.board.memory_mib);
                let room = board.capacity();
                let leaves = room.saturating_mul(SIDE * SIDE) / (LEAF_SIDE * LEAF_SIDE);
                let plan = Plan::new(&Pattern::new(), pattern, &board, leaves, room);
                let plan = plan.ok_or_else(|| board.out_of_memory())?;
                self.abandon_pass();
                (self.board, self.census) = (board, Census::default());
                plan
            }
        };
        if !plan.leaves.is_empty() {
            self.abandon_pass();
        }
        self.board.carry_out(plan);
        (self.snapshot, self.snapshot_front) = (pattern.clone(), self.board.front);
        Ok(())
    }
}

/// What a load will do, worked out before anything changes.
struct Plan {
    leaves: Vec<(Cell, Node)>,
    new_tiles: Vec<Place>,
}

impl Plan {
    /// `None` if it takes more leaves or new tiles than allowed.
    fn new(
        old: &Pattern,
        new: &Pattern,
        board: &Board,
        max_leaves: usize,
        max_tiles: usize,
    ) -> Option<Self> {
        let larger = if old.root().level > new.root().level { old.root() } else { new.root() };
        let (old, new) = (old.root_at(larger.level), new.root_at(larger.level));
        let mut memo = FxHashMap::default();
        count_differences(&old, &new, larger.level, max_leaves as u64, &mut memo)?;
        let mut plan = Self { leaves: Vec::new(), new_tiles: Vec::new() };
        list_differences(&old, Square { node: &new, ..larger }, &mut plan.leaves);

        let edges = board.atlas.edges;
        let (grid, mut seen) = (edges.grid.area(), FxHashSet::default());
        let mut need = |place| {
            if board.atlas.find(place) == NOTHING && seen.insert(place) {
                plan.new_tiles.push(place);
            }
            (plan.new_tiles.len() <= max_tiles).then_some(())
        };
        for (corner, node) in &plan.leaves {
            let Some(cells) = Square { node, level: LEAF_LEVEL, corner: *corner }.bounds() else {
                continue;
            };
            let reach = cells.grown(MARGIN as u64);
            Place::within(reach.intersection(grid).unwrap_or(cells)).try_for_each(&mut need)?;
            if edges.grid.wraps() && reach.union(grid) != grid {
                Place::within(cells)
                    .flat_map(|place| edges.around(place))
                    .try_for_each(&mut need)?;
            }
        }
        Some(plan)
    }
}

/// The number of leaves that differ, unless it is over `limit`. A square that stands in many
/// places is looked into once, so a huge repetitive pattern is turned down at once.
fn count_differences(
    old: &Node,
    new: &Node,
    level: u32,
    limit: u64,
    memo: &mut FxHashMap<[usize; 2], u64>,
) -> Option<u64> {
    let key = [old.id(), new.id()];
    if key[0] == key[1] || level == LEAF_LEVEL {
        return Some((key[0] != key[1] && old.rows() != new.rows()).into());
    }
    let worth_keeping = level >= LEAF_LEVEL + 3;
    if worth_keeping && let Some(&count) = memo.get(&key) {
        return Some(count);
    }
    let mut count = 0;
    for (old, new) in old.children().iter().zip(new.children()) {
        count += count_differences(old, new, level - 1, limit, memo)?;
    }
    if worth_keeping {
        memo.insert(key, count);
    }
    (count <= limit).then_some(count)
}

fn list_differences(old: &Node, new: Square, leaves: &mut Vec<(Cell, Node)>) {
    if old.id() == new.node.id() {
        return;
    }
    if new.level > LEAF_LEVEL {
        for (old, new) in old.children().iter().zip(new.children()) {
            list_differences(old, new, leaves);
        }
    } else if old.rows() != new.node.rows() {
        leaves.push((new.corner, new.node.clone()));
    }
}

impl Board {
    fn read_leaf(&self, corner: Cell) -> node::Rows {
        let mut leaf = [0; LEAF_SIDE];
        for place in Place::within(leaf_area(corner)) {
            let overlap = Overlap::new(corner, place);
            let rows = &self.rows(self.atlas.find(place))[overlap.tile_top..][..overlap.height];
            for (to, &from) in leaf[overlap.leaf_top..].iter_mut().zip(rows) {
                *to |= overlap.onto_leaf(from);
            }
        }
        leaf
    }

    fn carry_out(&mut self, plan: Plan) {
        for place in plan.new_tiles {
            let tile = self.make(place);
            self.awake.insert(tile);
        }
        for (corner, leaf) in plan.leaves {
            for place in Place::within(leaf_area(corner)) {
                let tile = self.atlas.find(place);
                if tile == NOTHING {
                    continue;
                }
                let overlap = Overlap::new(corner, place);
                let kept = !overlap.onto_tile(!0);
                let rows =
                    &mut self.sides[self.front][tile].0[overlap.tile_top..][..overlap.height];
                for (to, &from) in rows.iter_mut().zip(&leaf.rows()[overlap.leaf_top..]) {
                    *to = *to & kept | overlap.onto_tile(from);
                }
                self.saved.insert(tile);
                self.note_edit(tile);
            }
        }
    }

    /// Wakes a tile whose front has been written to, and the tiles that see it.
    pub fn note_edit(&mut self, tile: usize) {
        self.stale.insert(tile);
        self.uncounted.insert(tile);
        let Self { atlas, awake, .. } = self;
        let links = atlas.links[tile];
        let wake = |tile| {
            if tile != NOTHING {
                awake.insert(tile);
            }
        };
        if links.on_edge {
            atlas.edges.around(atlas.places[tile]).map(|place| atlas.find(place)).for_each(wake);
        } else {
            links.tiles.iter().map(|&tile| tile as usize).for_each(wake);
        }
    }
}
