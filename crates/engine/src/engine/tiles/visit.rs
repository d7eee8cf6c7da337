//! The inner loop: fetch a tile's window, step it, write its back, and note what changed.

use super::ageing::Ageing;
use super::geometry::{INNER, MARGIN, Rows, SIDE, Stride};
use super::repeats::Repeats;
use super::set::TileSet;
use super::store::{CENTRE, NOTHING, TileIndex};
use super::tiny::{TinyCache, TinyPattern};
use crate::engine::hints::prefetch;
use crate::engine::kernel::{Kernel, Logic, Task, Vector};
use crate::engine::sharing;

/// A board with more tiles than this outgrows the caches. On a smaller one, prefetching is slower.
const CACHED_TILES: usize = 1 << 14;

/// A tile on a pass's list, and what was found there.
#[derive(Clone, Copy)]
pub struct Visit {
    pub tile: u32,
    /// One bit for each direction whose window has changed.
    pub changed_windows: u16,
    pub window: Contents,
    pub passed_limit: bool,
}

/// What a window held.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Nothing,
    Tiny,
    Other,
}

impl Contents {
    #[inline(always)]
    pub fn of(is_empty: bool) -> Self {
        if is_empty { Self::Nothing } else { Self::Other }
    }
}

impl Visit {
    pub fn to(tile: usize) -> Self {
        Self { tile: tile as u32, changed_windows: 0, window: Contents::Other, passed_limit: false }
    }

    pub fn changed(self) -> bool {
        self.changed_windows >> CENTRE & 1 == 1
    }
}

/// What all the threads of a pass read.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub kernel: &'a Kernel,
    /// The kernel that starts a generation later. It differs only if the rule alternates.
    pub next_kernel: &'a Kernel,
    pub ageing: Option<Ageing>,
    pub tiny_cache: &'a TinyCache,
    /// Only for long strides.
    pub repeats: Option<&'a Repeats>,
    pub tile_index: &'a TileIndex,
    pub fronts: &'a [Box<Rows>],
    pub plane_fronts: &'a [&'a [Box<Rows>]],
    pub stale: &'a TileSet,
    pub stride: Stride,
}

/// Some visits, in order of tile, and the backs that they write.
pub struct Batch<'a> {
    pub shared: Shared<'a>,
    pub visits: &'a mut [Visit],
    pub backs: &'a mut [Box<Rows>],
    pub plane_backs: Vec<&'a mut [Box<Rows>]>,
    /// The tile that the first of `backs` belongs to.
    pub first_back: usize,
}

impl sharing::Batch for Batch<'_> {
    fn len(&self) -> usize {
        self.visits.len()
    }

    fn halves(self) -> (Self, Self) {
        let (early, visits) = self.visits.split_at_mut(self.visits.len() / 2);
        let first_back = visits[0].tile as usize;
        let split = first_back - self.first_back;
        let (early_backs, backs) = self.backs.split_at_mut(split);
        let planes = self.plane_backs.into_iter().map(|it| it.split_at_mut(split));
        let (early_planes, plane_backs) = planes.unzip();
        let late = Self { visits, backs, plane_backs, first_back, ..self };
        (Self { visits: early, backs: early_backs, plane_backs: early_planes, ..self }, late)
    }

    fn visit_all(self) {
        match self.shared.ageing {
            Some(ageing) => self.shared.kernel.run((ageing, self)),
            None => self.shared.kernel.run(self),
        }
    }
}

impl Task for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) {
        let Shared { tile_index, fronts, stride, .. } = self.shared;
        let is_large = fronts.len() > CACHED_TILES;
        for index in 0..self.visits.len() {
            if is_large && let Some(next) = self.visits.get(index + 1) {
                let tile = next.tile as usize;
                prefetch_window(&tile_index.links[tile].tiles, fronts);
                prefetch_rows(&self.backs[tile - self.first_back]);
            }
            let visit = &mut self.visits[index];
            let tile = visit.tile as usize;
            let links = &tile_index.links[tile];
            let back = &mut self.backs[tile - self.first_back].0;
            let mut window = V::empty_window();
            if links.on_edge {
                V::load_window(&self.shared.visit_edge(visit), &mut window);
            } else {
                let columns = fetch::<V>(&links.tiles, fronts, window.as_mut());
                visit.window = Contents::of(columns == 0);
                if stride == Stride::Long
                    && let Some(tiny) = TinyPattern::alone_in::<V>(window.as_ref(), columns)
                {
                    visit.window = Contents::Tiny;
                    visit.changed_windows = self.shared.visit_tiny(tiny, &fronts[tile].0, back);
                    continue;
                } else if let Some(repeats) = self.shared.repeats
                    && columns != 0
                {
                    let mut rows = [0; 64];
                    V::store_window(&window, &mut rows);
                    repeats.stride(&mut rows, self.shared.kernel);
                    V::load_window(&rows, &mut window);
                } else if columns != 0 {
                    logic.evolve::<V>(window.as_mut(), stride.generations() as u32);
                }
            }
            let (mut changes, is_unsure) = (Reach::<V>::new(), self.shared.is_unsure(tile));
            self.shared.write_back(window.as_mut(), &fronts[tile].0, back, is_unsure, &mut changes);
            visit.changed_windows = self.shared.changed_windows(tile, is_unsure, changes);
        }
    }
}

#[inline(always)]
fn prefetch_window(tiles: &[u32; 9], fronts: &[Box<Rows>]) {
    for column in 0..3 {
        prefetch(&fronts[tiles[column] as usize].0[SIDE - MARGIN]);
        prefetch_rows(&fronts[tiles[3 + column] as usize]);
        prefetch(&fronts[tiles[6 + column] as usize].0[0]);
    }
}

#[inline(always)]
fn prefetch_rows(rows: &Rows) {
    rows.0.as_chunks::<8>().0.iter().for_each(prefetch);
}

/// Fills a window from the 3 × 3 tiles under it, and returns the union of its rows.
#[inline(always)]
pub fn fetch<V: Vector>(tiles: &[u32; 9], fronts: &[Box<Rows>], window: &mut [V]) -> u64 {
    let mut any = V::splat(0);
    for (band, from, to, rows) in
        [(0, SIDE - MARGIN, 0, MARGIN), (3, 0, MARGIN, SIDE), (6, 0, MARGIN + SIDE, MARGIN)]
    {
        let west = &fronts[tiles[band] as usize].0;
        let middle = &fronts[tiles[band + 1] as usize].0;
        let east = &fronts[tiles[band + 2] as usize].0;
        for index in 0..rows / V::LANES {
            let y = from + index * V::LANES;
            let vector = V::load(&west[y..]).shift_down(SIDE as u32)
                | V::load(&middle[y..])
                | V::load(&east[y..]).shift_up(SIDE as u32);
            window[to / V::LANES + index] = vector;
            any = any | vector;
        }
    }
    any.fold_or()
}

/// The columns that some cells take up in a tile's top margin, all its rows, and its bottom margin.
pub struct Reach<V>([V; 3]);

impl<V: Vector> Reach<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::splat(0); 3])
    }

    #[inline(always)]
    fn add(&mut self, y: usize, cells: V) {
        self.0[1] = self.0[1] | cells;
        if y < MARGIN {
            self.0[0] = self.0[0] | cells;
        } else if y >= SIDE - MARGIN {
            self.0[2] = self.0[2] | cells;
        }
    }

    /// One bit for each direction whose window holds any of the cells.
    #[inline(always)]
    fn directions(self) -> u16 {
        let mut directions = 0;
        for (band, columns) in self.0.iter().enumerate() {
            let columns = columns.fold_or();
            let (west, east) = (columns << SIDE != 0, columns >> SIDE != 0);
            let three = u16::from(west) | u16::from(columns != 0) << 1 | u16::from(east) << 2;
            directions |= three << (3 * band);
        }
        directions
    }
}

impl Shared<'_> {
    /// Writes a tile's part of a window to its back, and adds what differs to `changes`.
    #[inline(always)]
    pub fn write_back<V: Vector>(
        &self,
        window: &mut [V],
        front: &[u64; SIDE],
        back: &mut [u64; SIDE],
        is_unsure: bool,
        changes: &mut Reach<V>,
    ) {
        let old = match self.stride {
            Stride::Long => front,
            Stride::Short if is_unsure => &Rows::EMPTY.0,
            Stride::Short => &*back,
        };
        let inner = &mut window[MARGIN / V::LANES..][..SIDE / V::LANES];
        for (index, vector) in inner.iter_mut().enumerate() {
            *vector = *vector & V::splat(INNER);
            changes.add(index * V::LANES, *vector ^ V::load(&old[index * V::LANES..]));
        }
        for (index, vector) in inner.iter().enumerate() {
            vector.store(&mut back[index * V::LANES..]);
        }
    }

    /// Whether the tile's back is not the generation that this stride compares with.
    #[inline(always)]
    pub fn is_unsure(&self, tile: usize) -> bool {
        self.stride == Stride::Short && self.stale.contains(tile)
    }

    /// One bit for each direction whose window may have changed.
    #[inline(always)]
    pub fn changed_windows<V: Vector>(
        &self,
        tile: usize,
        is_unsure: bool,
        changes: Reach<V>,
    ) -> u16 {
        let mut directions = changes.directions();
        if is_unsure {
            for (direction, &tile) in self.tile_index.links[tile].tiles.iter().enumerate() {
                directions |= u16::from(tile as usize != NOTHING) << direction;
            }
        }
        directions
    }

    /// Writes the back of a tile whose window holds only `tiny`, and returns which windows changed.
    #[inline(always)]
    fn visit_tiny(&self, tiny: TinyPattern, front: &[u64; SIDE], back: &mut [u64; SIDE]) -> u16 {
        *back = Rows::EMPTY.0;
        let mut changes = Reach::<u64>::new();
        for (y, row) in self.tiny_cache.future_of(tiny, self.kernel).filter(|&(y, _)| y < SIDE) {
            back[y] = row & INNER;
            changes.add(y, back[y] ^ front[y]);
        }
        changes.directions()
    }

    /// The stepped window of a tile near an edge.
    #[inline(never)]
    fn visit_edge(&self, visit: &mut Visit) -> [u64; 64] {
        let (edges, place) = (&self.tile_index.edges, self.tile_index.places[visit.tile as usize]);
        let mut window = self.tile_index.edge_window(visit.tile as usize, self.fronts);
        visit.window = Contents::of(window == [0; 64]);
        // Nothing may live beyond a plane's wall even for one generation.
        let generations = self.stride.generations() as u32;
        let at_once = if edges.grid.wraps() { generations } else { 1 };
        let walls = edges.walls(place);
        let kernels = [self.kernel, self.next_kernel].into_iter().cycle();
        for kernel in kernels.take((generations / at_once) as usize) {
            kernel.step_window(&mut window, at_once);
            walls.trim(&mut window);
        }
        visit.passed_limit = edges.keep_tile(place, &mut window);
        window
    }
}
