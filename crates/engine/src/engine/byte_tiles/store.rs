//! The tiles, which parts of them are awake, and copying cells in and out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::{Area, Axis, STRIP};
use crate::engine::tiled::TileStore;
use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Square};
use crate::{Cell, Grid, Limit, Pattern, Rect, Rule};

/// The nanoseconds that it takes to copy a leaf to or from a pattern.
const LEAF_COST: u64 = 1200;
const MAX_SIDE: usize = 1024;

/// A position counted in tiles.
type Place = [i64; 2];

pub struct ByteStore {
    shape: Shape,
    /// Only those that have a cell, row by row.
    tiles: FxHashMap<Place, Vec<u8>>,
    /// The part of each tile that the next pass must visit.
    awake: FxHashMap<Place, Area>,
    /// If the rule alternates, the same for the pass after it: a cell is at rest only when both
    /// halves of the rule have left it alone.
    awake_later: Option<FxHashMap<Place, Area>>,
    /// The tiles that may have changed since the snapshot.
    unsaved: FxHashSet<Place>,
    /// The work of copying leaves so far.
    pub cost: u64,
}

#[derive(Clone, Copy)]
struct Shape {
    grid: Grid,
    axes: [Axis; 2],
    /// A tile is 2^level cells a side.
    level: u32,
    range: usize,
    alternates: bool,
    fills_space: bool,
    repeats_edges: bool,
    memory_mib: u64,
    /// The part of that which the threads' buffers take.
    reserved: usize,
}

impl ByteStore {
    pub fn new(rule: &Rule, memory_mib: u64) -> Self {
        // A window adds the range on every side, so a longer range needs larger tiles.
        let (grid, range) = (rule.grid(), usize::from(rule.range()));
        let level = (3 * range).next_power_of_two().clamp(STRIP, MAX_SIDE).ilog2();
        let (axes, alternates) = (Axis::both(grid, level), rule.alternates());
        let (fills_space, repeats_edges) = (rule.fills_space(), rule.repeats_edges());
        Self::empty(Shape {
            grid,
            axes,
            level,
            range,
            alternates,
            fills_space,
            repeats_edges,
            memory_mib,
            reserved: 0,
        })
    }

    fn empty(shape: Shape) -> Self {
        let (tiles, awake, unsaved) = Default::default();
        let awake_later = shape.alternates.then(FxHashMap::default);
        let mut store = Self { shape, tiles, awake, awake_later, unsaved, cost: 0 };
        if shape.fills_space {
            store.wake_around(Area::of(shape.grid.area()));
        }
        store
    }

    pub fn side(&self) -> usize {
        1 << self.shape.level
    }

    fn leaves_per_tile(&self) -> u64 {
        (self.side() / LEAF_SIDE).pow(2) as u64
    }

    fn tile_bytes(&self) -> usize {
        self.side().pow(2) + 256
    }

    pub fn memory_bytes(&self) -> usize {
        self.tiles.len() * self.tile_bytes()
    }

    /// Leaves `bytes` of the memory limit to the threads' buffers.
    pub fn reserve(&mut self, bytes: usize) {
        self.shape.reserved = bytes;
    }

    /// The memory for tiles and patches.
    pub fn allowed_bytes(&self) -> usize {
        let bytes = self.shape.memory_mib.saturating_mul(1 << 20).min(isize::MAX as u64);
        (bytes as usize).saturating_sub(self.shape.reserved)
    }

    /// The most tiles that the memory limit allows. Each needs as much again for its patch, and some
    /// for those of the empty tiles round it.
    fn capacity(&self) -> usize {
        self.allowed_bytes() / (3 * self.tile_bytes())
    }

    pub fn room(&self) -> usize {
        self.capacity().saturating_sub(self.tiles.len())
    }

    pub fn awake(&self) -> impl ExactSizeIterator<Item = Area> {
        self.awake.values().copied()
    }

    fn place_of(&self, cell: [i64; 2]) -> Place {
        cell.map(|at| at >> self.shape.level)
    }

    /// Where a cell is in its tile.
    fn index_of(&self, cell: [i64; 2]) -> usize {
        let [x, y] = cell.map(|at| at as usize & (self.side() - 1));
        y << self.shape.level | x
    }

    /// The cells from `cell` to the end of its tile, if there is one.
    pub fn cells_from(&self, cell: [i64; 2]) -> Option<&[u8]> {
        Some(&self.tiles.get(&self.place_of(cell))?[self.index_of(cell)..])
    }

    /// Copies `area` into `window`, row by row, across the grid's seams.
    #[inline(always)]
    pub fn copy_out(&self, area: Area, window: &mut [u8]) {
        let ([across, down], [width, _]) = (self.shape.axes, area.size());
        window.fill(0);
        for rows in down.pieces(area.start[1], area.end[1]) {
            for columns in across.pieces(area.start[0], area.end[0]) {
                let Some(source) = self.cells_from([columns.start, rows.start]) else { continue };
                let target = window[rows.offset * width + columns.offset..].chunks_mut(width);
                let lines = target.zip(source.chunks(self.side())).take(rows.length);
                // With a known length, these are a few instructions and no call.
                match columns.length {
                    16 => lines.for_each(|(to, from)| to[..16].copy_from_slice(&from[..16])),
                    STRIP => {
                        lines.for_each(|(to, from)| to[..STRIP].copy_from_slice(&from[..STRIP]))
                    }
                    n => lines.for_each(|(to, from)| to[..n].copy_from_slice(&from[..n])),
                }
            }
        }
        let grid = self.shape.grid;
        if grid.is_twisted() {
            self.copy_ring(area, window, |cell| grid.across_twist(cell));
        } else if self.shape.repeats_edges {
            let (first, last) = (grid.area().top_left(), grid.area().bottom_right());
            let nearest =
                |it: Cell| Cell::new(it.x.clamp(first.x, last.x), it.y.clamp(first.y, last.y));
            self.copy_ring(area, window, nearest);
        }
    }

    /// Fills in each cell round the grid from its `source`.
    fn copy_ring(&self, area: Area, window: &mut [u8], source: impl Fn(Cell) -> Cell) {
        let grid = self.shape.grid;
        // Cells that follow each other are mostly in one tile.
        let mut last = None;
        for cell in area.ring_round(Area::of(grid.area())) {
            let Cell { x, y } = source(cell);
            let place = self.place_of([x, y]);
            last.take_if(|(other, _)| *other != place);
            let (_, tile) = last.get_or_insert_with(|| (place, self.tiles.get(&place)));
            let state = tile.map_or(0, |cells| cells[self.index_of([x, y])]);
            let [x, y] = [cell.x - area.start[0], cell.y - area.start[1]].map(|at| at as usize);
            window[y * area.size()[0] + x] = state;
        }
    }

    /// Fails unless these changes are within the limits of coordinates and memory.
    pub fn check_room(&self, changes: impl Iterator<Item = Area> + Clone) -> Result<(), Limit> {
        let everywhere = Area::of(Rect::EVERYWHERE);
        let is_new = |changed: &Area| !self.tiles.contains_key(&self.place_of(changed.start));
        if changes.clone().any(|changed| changed.union(everywhere) != everywhere) {
            Err(Limit::Coordinates)
        } else if self.awake.len() > self.room() && changes.filter(is_new).count() > self.room() {
            Err(self.out_of_memory())
        } else {
            Ok(())
        }
    }

    /// Puts to sleep all that this generation's changes will not wake again.
    pub fn start_generation(&mut self) {
        self.awake.clear();
        if let Some(later) = &mut self.awake_later {
            std::mem::swap(&mut self.awake, later);
        }
    }

    /// Copies in the strips of `area`, of which `changed` differs from what is there.
    pub fn apply(&mut self, area: Area, patch: &mut Vec<u8>, changed: Area, is_blank: bool) {
        let (area, side) = (area.strips(), self.side());
        let (place, start) = (self.place_of(area.start), self.index_of(area.start));
        let tile = self.tiles.entry(place).or_insert_with(|| vec![0; side * side]);
        if patch.len() == tile.len() {
            std::mem::swap(tile, patch);
        } else if area.size()[0] == side {
            tile[start..][..patch.len()].copy_from_slice(patch);
        } else {
            let rows = tile[start..].chunks_mut(side).zip(patch.chunks(area.size()[0]));
            rows.for_each(|(to, from)| to[..from.len()].copy_from_slice(from));
        }
        if is_blank && is_empty(tile) {
            self.tiles.remove(&place);
        }
        self.unsaved.insert(place);
        self.wake_around(changed);
    }

    /// Wakes every cell that has one of `changed` within range.
    fn wake_around(&mut self, changed: Area) {
        let Shape { grid, axes: [across, down], range, .. } = self.shape;
        let reach = changed.grown([range; 2]);
        for rows in down.pieces(reach.start[1], reach.end[1]) {
            for columns in across.pieces(reach.start[0], reach.end[0]) {
                let end = [columns, rows].map(|piece| piece.start + piece.length as i64);
                self.wake(Area { start: [columns.start, rows.start], end });
            }
        }
        if grid.is_twisted() {
            // Whoever is across a seam from a cell also has that cell across the seam.
            let mut run: Option<Area> = None;
            for cell in reach.ring_round(Area::of(grid.area())) {
                let Cell { x, y } = grid.across_twist(cell);
                let (area, place) =
                    (Area { start: [x, y], end: [x + 1, y + 1] }, self.place_of([x, y]));
                if let Some(ended) = run.take_if(|it| self.place_of(it.start) != place) {
                    self.wake(ended);
                }
                run = Some(run.map_or(area, |it| it.union(area)));
            }
            run.into_iter().for_each(|it| self.wake(it));
        }
    }

    /// Wakes an area within one tile.
    fn wake(&mut self, area: Area) {
        let place = self.place_of(area.start);
        for awake in [&mut self.awake].into_iter().chain(&mut self.awake_later) {
            awake.entry(place).and_modify(|old| *old = old.union(area)).or_insert(area);
        }
    }

    pub fn unsaved_cells(&self) -> usize {
        self.unsaved.len().saturating_mul(self.side().pow(2))
    }

    /// Brings `snapshot` up to date with the tiles that have changed since it was made.
    pub fn update(&mut self, snapshot: &mut Pattern) {
        let (side, mut changes) = (self.side(), Vec::new());
        for place in std::mem::take(&mut self.unsaved) {
            let span = |axis: usize| {
                (place[axis] * side as i64..).step_by(LEAF_SIDE).take(side / LEAF_SIDE)
            };
            for corner in span(1).flat_map(|y| span(0).map(move |x| Cell::new(x, y))) {
                let mut states = [0; _];
                let rows = self.cells_from([corner.x, corner.y]).unwrap_or_default().chunks(side);
                for (to, from) in states.chunks_mut(LEAF_SIDE).zip(rows) {
                    to.copy_from_slice(&from[..LEAF_SIDE]);
                }
                let leaf = if is_empty(&states) { Node::Empty } else { Node::from_states(&states) };
                if !leaf.is_same_leaf(snapshot.leaf_at(corner)) {
                    changes.push((corner, leaf));
                }
                self.cost += LEAF_COST;
            }
        }
        if !changes.is_empty() {
            *snapshot = snapshot.with_squares(LEAF_LEVEL, changes);
        }
    }
}

impl TileStore for ByteStore {
    fn emptied(&self) -> Self {
        Self { cost: self.cost, ..Self::empty(self.shape) }
    }

    fn add_leaf(&mut self, leaf: Square) -> Result<(), Limit> {
        let (corner, side) = ([leaf.corner.x, leaf.corner.y], self.side());
        let (place, start) = (self.place_of(corner), self.index_of(corner));
        if self.room() == 0 && !self.tiles.contains_key(&place) {
            return Err(self.out_of_memory());
        }
        let tile = self.tiles.entry(place).or_insert_with(|| vec![0; side * side]);
        let states = leaf.node.states();
        for (to, from) in tile[start..].chunks_mut(side).zip(states.chunks(LEAF_SIDE)) {
            to[..LEAF_SIDE].copy_from_slice(from);
        }
        if leaf.node.is_empty() && is_empty(tile) {
            self.tiles.remove(&place);
        }
        self.cost += LEAF_COST;
        self.wake_around(Area { start: corner, end: corner.map(|at| at + LEAF_SIDE as i64) });
        Ok(())
    }

    fn leaves(&self) -> u64 {
        self.tiles.len() as u64 * self.leaves_per_tile()
    }

    fn most_leaves(&self) -> u64 {
        self.capacity() as u64 * self.leaves_per_tile()
    }

    fn out_of_memory(&self) -> Limit {
        Limit::Memory { mib: self.shape.memory_mib }
    }
}

/// Whether some strips have no cell.
#[inline(always)]
pub fn is_empty(cells: &[u8]) -> bool {
    let is_empty = |strip: &[u8; STRIP]| strip.iter().fold(0, |all, state| all | state) == 0;
    cells.as_chunks().0.iter().all(is_empty)
}
