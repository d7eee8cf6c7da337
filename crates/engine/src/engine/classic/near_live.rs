//! `near-live`: skip the empty space.
//!
//! A dead cell with no live neighbour stays dead, so only live cells and their neighbours can be
//! alive in the next generation. Keep a list of the live cells, and check around each of them.
//!
//! The time now depends on the population, not the area. But a cell is checked again for each
//! live cell beside it, so on a crowded board this does more work than `naive`.

use std::mem::swap;

use super::dense::Dense;
use super::{Algorithm, CellStore, Changes, RuleBits};

pub struct NearLive {
    live: Vec<usize>,
    /// Both are empty between steps.
    next: Dense,
    next_live: Vec<usize>,
}

impl Algorithm for NearLive {
    type Store = Dense;
    const MAX_POPULATION: u128 = 500_000;

    fn new(board: &mut Dense) -> Self {
        Self { live: board.live_cells(), next: board.blank(), next_live: Vec::new() }
    }

    fn step(&mut self, board: &mut Dense, rule: RuleBits, mut visit: impl FnMut(usize)) -> Changes {
        let mut births = 0;
        for &live in &self.live {
            for cell in board.neighbours(live).into_iter().chain([live]) {
                if board.is_wall(cell) {
                    continue;
                }
                visit(cell);
                let alive = board.is_alive(cell);
                if rule.lives(alive, board.live_neighbours(cell)) && !self.next.is_alive(cell) {
                    self.next.set_alive(cell);
                    self.next_live.push(cell);
                    births += usize::from(!alive);
                }
            }
        }
        let changes = Changes::between(self.live.len(), self.next_live.len(), births);

        // Clearing the whole board would take time in proportion to its area.
        for cell in self.live.drain(..) {
            board.cells[cell] = 0;
        }
        swap(board, &mut self.next);
        swap(&mut self.live, &mut self.next_live);
        changes
    }

    fn bytes(&self) -> usize {
        self.next.bytes() + (self.live.capacity() + self.next_live.capacity()) * size_of::<usize>()
    }
}
