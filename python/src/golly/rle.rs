//! RLE as scripts see it. Unlike a pattern file's, it keeps its margins and the order of its cells,
//! and its states need no rule.

use std::fmt::Write;

use pyo3::prelude::*;
use vivarium_engine::{Cell, Memory, Rule};

use super::cell_list::{CellList, check_length};
use crate::error::limit;

/// The states that the letters `A` to `X` stand for, before a prefix from `p` to `y` is needed.
const LETTERS: u8 = 24;
const LINE_LENGTH: usize = 70;

/// Reads the rows of RLE, or a picture in `.` and `*`. Other characters are passed over.
pub fn parse(text: &str, memory: Memory) -> PyResult<CellList> {
    if text.contains('*') { Ok(parse_picture(text)) } else { parse_rows(text, memory) }
}

fn parse_picture(text: &str) -> CellList {
    let mut cells = Vec::new();
    for (row, y) in text.lines().filter(|row| row.contains(['.', '*'])).zip(0..) {
        let marks = row.chars().filter(|mark| matches!(mark, '.' | '*')).zip(0..);
        cells.extend(marks.filter(|&(mark, _)| mark == '*').map(|(_, x)| (Cell::new(x, y), 1)));
    }
    CellList { cells, has_states: false }
}

fn parse_rows(text: &str, memory: Memory) -> PyResult<CellList> {
    let has_states = text.bytes().any(|byte| matches!(byte, b'.' | b'A'..=b'X'));
    let mut bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).peekable();
    let (mut cells, mut x, mut y, mut digits) = (Vec::new(), 0_i128, 0_i128, 0_u64);
    while let Some(byte) = bytes.next().filter(|&byte| byte != b'!') {
        if byte.is_ascii_digit() {
            digits = digits.saturating_mul(10).saturating_add((byte - b'0').into());
            continue;
        }
        let count = i128::from(std::mem::take(&mut digits).max(1));
        let state = match byte {
            b'$' => {
                (x, y) = (0, y + count);
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => byte - b'A' + 1,
            b'p'..=b'y' => bytes
                .next_if(|it| matches!(it, b'A'..=b'X'))
                .map_or(1, |letter| ((byte - b'o') * LETTERS).saturating_add(letter - b'A' + 1)),
            _ => continue,
        };
        if state > 0 {
            check_length(cells.len() as u128 + count as u128, memory)?;
            for x in x..x + count {
                cells.push((Cell::checked(x, y).map_err(limit)?, state));
            }
        }
        x += count;
    }
    Ok(CellList { cells, has_states })
}

/// The width and height in the header of an RLE file, and the text after that line.
pub fn split_header(text: &str) -> Option<((u64, u64), &str)> {
    let mut rest = text.trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once(['\n', '\r'])?.1.trim_start();
    }
    let (header, rows) = rest.split_once(['\n', '\r'])?;
    let mut fields = header.split(',');
    let mut side = |name| {
        let (key, value) = fields.next()?.split_once('=')?;
        value.trim().parse().ok().filter(|_| key.trim() == name)
    };
    Some(((side("x")?, side("y")?), rows.split('!').next()?))
}

/// Writes a rectangle whose corner is at 0, 0. `list` goes row by row.
pub fn write(list: &CellList, (width, height): (u64, u64), rule: &Rule) -> String {
    let mut text = format!("x = {width}, y = {height}, rule = {rule}\n");
    let mut line_start = text.len();
    let mut push = |count: i64, symbol: &str| {
        let start = text.len();
        match count {
            0 => {}
            1 => text.push_str(symbol),
            _ => drop(write!(text, "{count}{symbol}")),
        }
        if text.len() - line_start > LINE_LENGTH {
            text.insert(start, '\n');
            line_start = start + 1;
        }
    };
    let mut next = Cell::default();
    for run in list.cells.chunk_by(|a, b| (Cell::new(a.0.x + 1, a.0.y), a.1) == *b) {
        let (Cell { x, y }, state) = run[0];
        push(y - next.y, "$");
        push(if y == next.y { x - next.x } else { x }, &symbol(0, list.has_states));
        push(run.len() as i64, &symbol(state, list.has_states));
        next = Cell::new(x + run.len() as i64, y);
    }
    push(1, "!");
    text + "\n"
}

fn symbol(state: u8, has_states: bool) -> String {
    match (state.checked_sub(1), has_states) {
        (None, false) => "b".into(),
        (_, false) => "o".into(),
        (None, true) => ".".into(),
        (Some(index), true) => {
            let prefix = (index >= LETTERS).then_some(b'o' + index / LETTERS);
            prefix.into_iter().chain([b'A' + index % LETTERS]).map(char::from).collect()
        }
    }
}
