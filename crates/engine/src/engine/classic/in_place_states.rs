//! `in-place-states`: do without the copy, by giving a changing cell a state of its own.
//!
//! | value | was   | will be |
//! |-------|-------|---------|
//! | 0     | dead  | dead    |
//! | 1     | alive | alive   |
//! | 2     | dead  | alive   |
//! | 3     | alive | dead    |
//!
//! The values are chosen so that `value % 2` is always the old state, which is all that a
//! neighbour needs to know. A second pass settles 2 to 1 and 3 to 0.
//!
//! This halves the memory and saves no time: every cell is still examined.

use super::dense::Dense;
use super::{Algorithm, Changes, RuleBits};

const BEING_BORN: u8 = 2;
const DYING: u8 = 3;

pub struct InPlaceStates;

impl Algorithm for InPlaceStates {
    type Store = Dense;

    fn new(_: &mut Dense) -> Self {
        Self
    }

    fn step(&mut self, board: &mut Dense, rule: RuleBits, mut visit: impl FnMut(usize)) -> Changes {
        let mut changes = Changes::default();
        for row in board.rows() {
            for cell in row {
                visit(cell);
                let alive = board.cells[cell] % 2 == 1;
                let lives = rule.lives(alive, board.live_neighbours(cell));
                match (alive, lives) {
                    (false, true) => board.cells[cell] = BEING_BORN,
                    (true, false) => board.cells[cell] = DYING,
                    _ => {}
                }
                changes.count(alive, lives);
            }
        }
        for row in board.rows() {
            for value in &mut board.cells[row] {
                *value = match *value {
                    BEING_BORN => 1,
                    DYING => 0,
                    unchanged => unchanged,
                };
            }
        }
        changes
    }
}
