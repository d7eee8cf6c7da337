//! `gridless-once`: never check a cell twice.
//!
//! Live cells come in clumps, so `gridless` meets most cells several times over, and counts their
//! neighbours each time. Remember which cells this generation has checked: one more lookup then
//! saves nine.

use std::mem::swap;

use super::sparse::Sparse;
use super::{Algorithm, CellStore, Changes, RuleBits};
use crate::Cell;

pub struct GridlessOnce {
    next: Sparse,
    checked: Sparse,
}

impl Algorithm for GridlessOnce {
    type Store = Sparse;
    const MAX_POPULATION: u128 = 50_000;

    fn new(board: &mut Sparse) -> Self {
        Self { next: board.blank(), checked: board.blank() }
    }

    fn step(&mut self, board: &mut Sparse, rule: RuleBits, mut visit: impl FnMut(Cell)) -> Changes {
        let mut changes = Changes::default();
        self.next.live.clear();
        self.checked.live.clear();
        for &live in &board.live {
            for cell in board.around(live) {
                if !self.checked.live.insert(cell) {
                    continue;
                }
                visit(cell);
                let alive = board.live.contains(&cell);
                let lives = rule.lives(alive, board.live_neighbours(cell));
                if lives {
                    self.next.live.insert(cell);
                }
                changes.count(alive, lives);
            }
        }
        swap(board, &mut self.next);
        changes
    }

    fn bytes(&self) -> usize {
        self.next.bytes() + self.checked.bytes()
    }
}
