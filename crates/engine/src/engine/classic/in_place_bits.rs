//! `in-place-bits`: do without the copy, by keeping both generations in each cell.
//!
//! A cell needs one bit and has eight. Bit 0 is the state now, which the neighbours read, and
//! bit 1 receives the next. Shifting every cell right then makes the next generation the present.
//!
//! It is `in-place-states` with a better code: neither pass has to choose between cases.

use super::dense::Dense;
use super::{Algorithm, Changes, RuleBits};

pub struct InPlaceBits;

impl Algorithm for InPlaceBits {
    type Store = Dense;

    fn new(_: &mut Dense) -> Self {
        Self
    }

    fn step(&mut self, board: &mut Dense, rule: RuleBits, mut visit: impl FnMut(usize)) -> Changes {
        let mut changes = Changes::default();
        for row in board.rows() {
            for cell in row {
                visit(cell);
                let alive = board.is_alive(cell);
                let lives = rule.lives(alive, board.live_neighbours(cell));
                board.cells[cell] |= u8::from(lives) << 1;
                changes.count(alive, lives);
            }
        }
        for row in board.rows() {
            for value in &mut board.cells[row] {
                *value >>= 1;
            }
        }
        changes
    }
}
