//! `vlife`: pay for what changes, not for what lives.
//!
//! Two ideas work together. First, each cell stores its count of live neighbours, so that finding
//! its fate takes one read instead of nine. The counts are only touched when a cell changes.
//!
//! ```text
//! bits 4 3 2 1   0
//!      count     alive
//! ```
//!
//! Second, a cell can only change if it or a neighbour has just changed. The board is cut into
//! sectors, and only the dirty ones, which hold such a cell, are searched. Still lifes are free.
//!
//! Pass one lists the cells that change, and pass two changes them. Nothing is written until
//! everything has been read, so there is no second board.

use super::dense::Dense;
use super::{Algorithm, Changes, RuleBits};

const SECTOR_SIDE: usize = 8;
const ONE_NEIGHBOUR: u8 = 2;

pub struct VLife {
    /// The column and row of each dirty sector, and for every sector whether it is listed.
    dirty: Vec<(usize, usize)>,
    is_dirty: Vec<bool>,
    /// The column and row of each cell that changes.
    changing: Vec<(usize, usize)>,
}

impl Algorithm for VLife {
    type Store = Dense;
    const MAX_POPULATION: u128 = 1_000_000;

    fn new(board: &mut Dense) -> Self {
        let sectors = board.width.div_ceil(SECTOR_SIDE) * board.height.div_ceil(SECTOR_SIDE);
        let mut this =
            Self { dirty: Vec::new(), is_dirty: vec![false; sectors], changing: Vec::new() };
        for cell in board.live_cells() {
            // As if it had just been born.
            board.cells[cell] ^= 1;
            this.flip(board, board.position(cell));
        }
        this
    }

    fn step(&mut self, board: &mut Dense, rule: RuleBits, mut visit: impl FnMut(usize)) -> Changes {
        let mut changes = Changes::default();
        let span = |sector, side: usize| sector * SECTOR_SIDE..side.min((sector + 1) * SECTOR_SIDE);
        for (column, row) in self.dirty.drain(..) {
            self.is_dirty[row * board.width.div_ceil(SECTOR_SIDE) + column] = false;
            for y in span(row, board.height) {
                for x in span(column, board.width) {
                    let cell = board.index(x, y);
                    visit(cell);
                    let alive = board.is_alive(cell);
                    if rule.lives(alive, board.cells[cell] / ONE_NEIGHBOUR) != alive {
                        self.changing.push((x, y));
                        changes.count(alive, !alive);
                    }
                }
            }
        }
        while let Some(position) = self.changing.pop() {
            self.flip(board, position);
        }
        changes
    }

    fn bytes(&self) -> usize {
        let listed = self.dirty.capacity() + self.changing.capacity();
        self.is_dirty.len() + listed * size_of::<(usize, usize)>()
    }
}

impl VLife {
    /// Changes a cell, updates its neighbours, and dirties their sectors: its own, and the adjacent
    /// ones if it is on an edge.
    fn flip(&mut self, board: &mut Dense, (x, y): (usize, usize)) {
        let cell = board.index(x, y);
        board.cells[cell] ^= 1;
        let change =
            if board.is_alive(cell) { ONE_NEIGHBOUR } else { ONE_NEIGHBOUR.wrapping_neg() };
        for neighbour in board.neighbours(cell) {
            board.cells[neighbour] = board.cells[neighbour].wrapping_add(change);
        }

        let reach = |at: usize, side: usize| {
            at.saturating_sub(1) / SECTOR_SIDE..(at + 1).min(side - 1) / SECTOR_SIDE + 1
        };
        for row in reach(y, board.height) {
            for column in reach(x, board.width) {
                let listed = &mut self.is_dirty[row * board.width.div_ceil(SECTOR_SIDE) + column];
                if !std::mem::replace(listed, true) {
                    self.dirty.push((column, row));
                }
            }
        }
    }
}
