//! A part's cells as `(x, y, "2A.A$3.C")`: a corner, and runs of states as in RLE.
//!
//! The RLE reader cannot serve here, as it is in a crate above and needs a rule and a job.

use std::fmt::Write;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Pattern;

/// The most cells along a side of a part.
pub const MAX_PART_SIDE: u64 = 512;
const SYMBOLS: [char; 4] = ['.', 'A', 'B', 'C'];
/// The most cells in one pattern, which bounds the time that a short text can take.
pub const MOST_CELLS: usize = 20_000;

pub fn serialize<S: Serializer>(cells: &Pattern, output: S) -> Result<S::Ok, S::Error> {
    let corner = cells.bounds().map(|it| it.top_left()).unwrap_or_default();
    let mut cells = Vec::from_iter(cells.states().map(|(cell, state)| (cell.y, cell.x, state)));
    cells.sort_unstable();
    let (mut text, mut x, mut y) = (String::new(), corner.x, corner.y);
    let mut push = |count: i64, symbol: char| match count {
        0 => {}
        1 => text.push(symbol),
        _ => _ = write!(text, "{count}{symbol}"),
    };
    for run in cells.chunk_by(|a, b| (a.0, a.1 + 1, a.2) == *b) {
        let ((row, column, state), length) = (run[0], run.len() as i64);
        push(row - y, '$');
        push(column - if row == y { x } else { corner.x }, '.');
        push(length, SYMBOLS[usize::from(state.min(3))]);
        (x, y) = (column + length, row);
    }
    (corner.x, corner.y, text).serialize(output)
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Pattern, D::Error> {
    let (left, top, text) = <(i32, i32, String)>::deserialize(input)?;
    let (mut cells, mut x, mut y) = (Vec::new(), 0, 0);
    for run in text.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
        let (count, symbol) = run.split_at(run.floor_char_boundary(run.len() - 1));
        let count =
            if count.is_empty() { 1 } else { count.parse::<u16>().map_err(Error::custom)? };
        let end = x + i64::from(count);
        match SYMBOLS.iter().position(|&it| symbol.starts_with(it)) {
            None if symbol == "$" => (x, y) = (0, y + i64::from(count)),
            None => return Err(Error::custom("a part's rows hold only digits and . A B C $")),
            Some(0) => x = end,
            Some(state) => {
                let place = |x| ((i64::from(left) + x, i64::from(top) + y), state as u8);
                cells.extend((x..end).map(place));
                x = end;
            }
        }
        if x.max(y) as u64 > 2 * MAX_PART_SIDE || cells.len() > MOST_CELLS {
            return Err(Error::custom("a part is too large"));
        }
    }
    Pattern::from_states(cells).map_err(Error::custom)
}
