//! No board at all: just the set of live cells.

use rustc_hash::FxHashSet;

use super::CellStore;
use crate::{Cell, Pattern, Rect};

const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub struct Sparse {
    pub live: FxHashSet<Cell>,
    grid: Rect,
}

impl Sparse {
    /// The cell itself, and those of its neighbours that are on the grid.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        neighbours(cell).chain([cell]).filter(|&cell| self.grid.contains(cell))
    }

    pub fn live_neighbours(&self, cell: Cell) -> u8 {
        neighbours(cell).filter(|neighbour| self.live.contains(neighbour)).count() as u8
    }
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    NEIGHBOURS.iter().map(move |(dx, dy)| Cell::new(cell.x + dx, cell.y + dy))
}

impl CellStore for Sparse {
    type Place = Cell;

    fn holding(pattern: &Pattern, grid: Rect) -> Option<Self> {
        Some(Self { live: pattern.cells().collect(), grid })
    }

    fn is_cramped(&self) -> bool {
        false
    }

    fn blank(&self) -> Self {
        Self { live: FxHashSet::default(), grid: self.grid }
    }

    fn set_alive(&mut self, cell: Cell) {
        self.live.insert(cell);
    }

    fn pattern(&self) -> Pattern {
        Pattern::from_cells(self.live.iter().copied()).expect("the cells are on the grid")
    }

    /// The table is at most seven-eighths full, and has a control byte for each slot.
    fn bytes(&self) -> usize {
        self.live.capacity() * 8 / 7 * (size_of::<Cell>() + 1)
    }
}
