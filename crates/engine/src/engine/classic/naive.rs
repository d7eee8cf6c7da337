//! `naive`: the rules, as they are usually first written down.
//!
//! All cells change at the same instant, so a cell's neighbours must be counted as they were
//! before any of them changed. Copy the board, count in the copy, and write to the original.
//!
//! The time is proportional to the board's area, however little lives on it, and there are two
//! boards.

use super::dense::Dense;
use super::{Algorithm, CellStore, Changes, RuleBits};

pub struct Naive {
    copy: Dense,
}

impl Algorithm for Naive {
    type Store = Dense;

    fn new(board: &mut Dense) -> Self {
        Self { copy: board.blank() }
    }

    fn step(&mut self, board: &mut Dense, rule: RuleBits, mut visit: impl FnMut(usize)) -> Changes {
        let mut changes = Changes::default();
        self.copy.cells.copy_from_slice(&board.cells);
        for row in board.rows() {
            for cell in row {
                visit(cell);
                let alive = self.copy.is_alive(cell);
                let lives = rule.lives(alive, self.copy.live_neighbours(cell));
                board.cells[cell] = u8::from(lives);
                changes.count(alive, lives);
            }
        }
        changes
    }

    fn bytes(&self) -> usize {
        self.copy.bytes()
    }
}
