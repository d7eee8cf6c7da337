//! Where the tiles are kept, and how they are linked.
//!
//! A tile is an index into the board's lists. It knows its neighbours' indices, so the hash map is
//! needed only to make a tile or to look at the board from outside.
//!
//! A place has no tile only if its whole window is empty, on both sides.

use rustc_hash::FxHashMap;

use super::edge::Edges;
use super::geometry::{MARGIN, Place, Rows, SIDE};
use super::set::TileSet;
use crate::engine::tiled::TileStore;
use crate::{Grid, Limit};

/// The tile that stands in for every missing one. It is always empty.
pub const NOTHING: usize = 0;
/// Directions number the 3 × 3 tiles around one in reading order. This is the tile itself.
pub const CENTRE: usize = 4;
/// A tile's two sides, with the allocator's padding.
const SIDES_BYTES: usize = 2 * (size_of::<Rows>() + 64);
/// A tile's share of every list.
const LIST_BYTES: usize = 160;

/// Both sides of every tile. In boxes, swapping two is cheap, and growing moves no cells.
pub type Sides = [Vec<Box<Rows>>; 2];

#[derive(Clone, Copy, Default)]
pub struct Links {
    /// The tile in each direction.
    pub tiles: [u32; 9],
    /// Whether the window reaches past an edge of the grid, so that it cannot be filled from the
    /// links.
    pub on_edge: bool,
}

/// Each tile's place and neighbours, and the tile at each place.
pub struct TileIndex {
    pub edges: Edges,
    pub places: Vec<Place>,
    pub links: Vec<Links>,
    tiles: FxHashMap<Place, u32>,
}

impl TileIndex {
    /// The tile at `place`, or `NOTHING`.
    pub fn find(&self, place: Place) -> usize {
        self.tiles.get(&place).map_or(NOTHING, |&tile| tile as usize)
    }

    /// The number of tiles in use.
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The window of a tile that is near an edge.
    pub fn edge_window(&self, tile: usize, side: &[Box<Rows>]) -> [u64; 64] {
        let mut window = [0; 64];
        for [column, row] in self.edges.pieces(self.places[tile]) {
            let source = &side[self.find(Place { x: column.place, y: row.place })].0;
            for (to, from) in window[row.to..][..row.length].iter_mut().zip(&source[row.from..]) {
                *to |= (from >> (MARGIN + column.from) & ((1 << column.length) - 1)) << column.to;
            }
        }
        window
    }
}

pub struct BitStore {
    pub tile_index: TileIndex,
    /// The cells that are not in state 0.
    pub sides: Sides,
    /// Their states, as in a pattern's leaves.
    pub planes: Vec<Sides>,
    /// The side that holds the current generation.
    pub front: usize,
    /// The tiles that the next pass must visit.
    pub awake: TileSet,
    /// The tiles of the pass that is under way.
    pub visiting: TileSet,
    /// The tiles whose backs are not the generation before.
    pub stale: TileSet,
    /// The tiles that may have changed since they were last counted.
    pub uncounted: TileSet,
    /// The tiles that may have changed since the snapshot.
    pub unsaved: TileSet,
    /// The tiles that may have cells in the snapshot.
    pub saved: TileSet,
    /// The places of saved tiles that have been freed since.
    pub erased: Vec<Place>,
    free: Vec<u32>,
    pub memory_mib: u64,
}

impl BitStore {
    pub fn new(grid: Grid, planes: usize, memory_mib: u64) -> Self {
        let (places, links, tiles) = Default::default();
        let mut board = Self {
            tile_index: TileIndex { edges: Edges::new(grid), places, links, tiles },
            sides: Default::default(),
            planes: vec![Sides::default(); planes],
            front: 0,
            awake: TileSet::default(),
            visiting: TileSet::default(),
            stale: TileSet::default(),
            uncounted: TileSet::default(),
            unsaved: TileSet::default(),
            saved: TileSet::default(),
            erased: Vec::new(),
            free: Vec::new(),
            memory_mib,
        };
        board.grow();
        board
    }

    fn tile_bytes(&self) -> usize {
        LIST_BYTES + SIDES_BYTES * (1 + self.planes.len())
    }

    pub fn memory_bytes(&self) -> usize {
        self.tile_index.places.len() * self.tile_bytes()
    }

    /// The most tiles that the memory limit allows.
    pub fn capacity(&self) -> usize {
        let bytes = self.memory_mib.saturating_mul(1 << 20).min(isize::MAX as u64);
        (bytes / self.tile_bytes() as u64).saturating_sub(1).min(u32::MAX.into()) as usize
    }

    /// What the tiles leave of the memory limit.
    pub fn spare_bytes(&self) -> usize {
        let spare_tiles = self.capacity().saturating_sub(self.tile_index.places.len());
        spare_tiles.saturating_mul(self.tile_bytes())
    }

    /// A tile's current cells.
    pub fn rows(&self, tile: usize) -> &[u64; SIDE] {
        &self.sides[self.front][tile].0
    }

    /// Wakes the tile at `place`, making it if there is none.
    pub fn wake_place(&mut self, place: Place) -> Result<(), Limit> {
        let tile = match self.tile_index.find(place) {
            NOTHING if self.tile_index.len() >= self.capacity() => return Err(self.out_of_memory()),
            NOTHING => self.make(place),
            tile => tile,
        };
        self.awake.insert(tile);
        Ok(())
    }

    /// Makes an empty tile where there is none, whatever the memory limit.
    fn make(&mut self, place: Place) -> usize {
        let tile = self.free.pop().map_or_else(|| self.grow(), |tile| tile as usize);
        let tile_index = &mut self.tile_index;
        tile_index.tiles.insert(place, tile as u32);
        tile_index.places[tile] = place;
        tile_index.links[tile].on_edge = tile_index.edges.are_near(place);
        for direction in 0..9 {
            let neighbour = tile_index.find(place.towards(direction));
            tile_index.links[tile].tiles[direction] = neighbour as u32;
            tile_index.links[neighbour].tiles[8 - direction] = tile as u32;
        }
        tile
    }

    fn grow(&mut self) -> usize {
        let tile = self.tile_index.places.len();
        self.tile_index.places.push(Place::default());
        self.tile_index.links.push(Links::default());
        let sides = self.planes.iter_mut().flatten().chain(&mut self.sides);
        sides.for_each(|side| side.push(Box::new(Rows::EMPTY)));
        let Self { awake, visiting, stale, uncounted, unsaved, saved, .. } = self;
        for set in [awake, visiting, stale, uncounted, unsaved, saved] {
            set.make_room(tile);
        }
        tile
    }

    /// Frees a tile whose window was empty in the last pass, if nothing has come near it.
    pub fn free_if_idle(&mut self, tile: usize) {
        if self.awake.contains(tile) || !(0..2).all(|side| self.window_is_empty(tile, side)) {
            return;
        }
        let (place, links) = (self.tile_index.places[tile], self.tile_index.links[tile]);
        for (direction, neighbour) in links.tiles.into_iter().enumerate() {
            self.tile_index.links[neighbour as usize].tiles[8 - direction] = NOTHING as u32;
        }
        self.tile_index.tiles.remove(&place);
        self.stale.remove(tile);
        if self.saved.remove(tile) {
            self.erased.push(place);
        }
        self.free.push(tile as u32);
    }

    fn window_is_empty(&self, tile: usize, side: usize) -> bool {
        let (links, side) = (self.tile_index.links[tile], &self.sides[side]);
        if links.on_edge {
            return self.tile_index.edge_window(tile, side) == [0; 64];
        }
        let bands = [SIDE - MARGIN..SIDE, 0..SIDE, 0..MARGIN];
        links.tiles.as_chunks::<3>().0.iter().zip(bands).all(|(tiles, band)| {
            let columns = |tile: u32| match tile as usize {
                NOTHING => 0,
                tile => side[tile].0[band.clone()].iter().fold(0, |all, row| all | row),
            };
            columns(tiles[0]) >> SIDE | columns(tiles[1]) | columns(tiles[2]) << SIDE == 0
        })
    }
}
