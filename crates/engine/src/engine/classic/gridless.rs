//! `gridless`: do without the board.
//!
//! `near-live` uses its board only to ask whether a cell is alive, and a hash set of the live
//! cells can answer that. Check each live cell and each of its neighbours, and gather those that
//! live on in a new set.
//!
//! Memory now depends on the population too, and two gliders may be any distance apart. The price
//! is that every look at a neighbour is a hash lookup: 81 of them for each live cell.

use std::mem::swap;

use super::sparse::Sparse;
use super::{Algorithm, CellStore, Changes, RuleBits};
use crate::Cell;

pub struct Gridless {
    next: Sparse,
}

impl Algorithm for Gridless {
    type Store = Sparse;
    const MAX_POPULATION: u128 = 50_000;

    fn new(board: &mut Sparse) -> Self {
        Self { next: board.blank() }
    }

    fn step(&mut self, board: &mut Sparse, rule: RuleBits, mut visit: impl FnMut(Cell)) -> Changes {
        let mut births = 0;
        self.next.live.clear();
        for &live in &board.live {
            for cell in board.around(live) {
                visit(cell);
                let alive = board.live.contains(&cell);
                if rule.lives(alive, board.live_neighbours(cell)) && self.next.live.insert(cell) {
                    births += usize::from(!alive);
                }
            }
        }
        let changes = Changes::between(board.live.len(), self.next.live.len(), births);
        swap(board, &mut self.next);
        changes
    }

    fn bytes(&self) -> usize {
        self.next.bytes()
    }
}
