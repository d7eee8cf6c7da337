//! A reference for any rule: a function from a cell's surroundings to its next state.

use std::collections::BTreeMap;

use crate::reference::{Edges, Offset};

/// The cells that are not in state 0.
pub type Board = BTreeMap<Offset, u8>;

/// A cell, as a rule sees it.
pub struct View<'a> {
    cells: &'a [u8],
    index: usize,
    width: i64,
    /// Its column and row in a Margolus block.
    pub in_block: Offset,
}

impl View<'_> {
    pub fn at(&self, (dx, dy): Offset) -> u8 {
        self.cells[(self.index as i64 + dy * self.width + dx) as usize]
    }

    pub fn centre(&self) -> u8 {
        self.at((0, 0))
    }
}

pub struct Model {
    /// The rule, without its grid.
    pub text: String,
    pub file: Option<String>,
    pub states: u16,
    pub range: i64,
    pub edges: Edges,
    next: Box<dyn Fn(&View) -> u8>,
}

impl Model {
    pub fn new(text: String, states: u16, next: impl Fn(&View) -> u8 + 'static) -> Self {
        Self { text, file: None, states, range: 1, edges: Edges::parse(""), next: Box::new(next) }
    }

    pub fn with_range(self, range: i64) -> Self {
        Self { range, ..self }
    }

    pub fn with_file(self, file: String) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Whether a cell in `state`, which is not 0, counts in the population.
    pub fn is_live(&self, state: u8) -> bool {
        state % 2 == 1 || !["History", "Super"].iter().any(|suffix| self.text.ends_with(suffix))
    }

    pub fn population(&self, board: &Board) -> u128 {
        board.values().filter(|&&state| self.is_live(state)).count() as u128
    }

    /// The number of cells that are alive in `one` and not in `other`.
    pub fn alive_only_in(&self, one: &Board, other: &Board) -> u128 {
        let is_live = |state: &u8| self.is_live(*state);
        let live = one.iter().filter(|it| is_live(it.1));
        live.filter(|it| !other.get(it.0).is_some_and(is_live)).count() as u128
    }

    /// The state of empty space. Boards hold their true states XOR this one.
    fn background(&self, generation: u128) -> u8 {
        let width = 2 * self.range + 1;
        let next = |state| {
            let cells = vec![state; (width * width) as usize];
            (self.next)(&View { cells: &cells, index: cells.len() / 2, width, in_block: (0, 0) })
        };
        next(0) & (next(1) | (generation % 2) as u8)
    }

    /// The board after that of `generation`.
    pub fn step(&self, board: &Board, generation: u128) -> Board {
        let span = |side: i64, of: fn(&Offset) -> i64| {
            let [first, last] = [board.keys().map(of).min(), board.keys().map(of).max()];
            match side {
                0 => (first.unwrap_or(0) - self.range, last.unwrap_or(0) + self.range),
                _ => (-(side / 2), side - side / 2 - 1),
            }
        };
        let (left, right) = span(self.edges.sides[0], |cell| cell.0);
        let (top, bottom) = span(self.edges.sides[1], |cell| cell.1);
        let area = |margin: i64| {
            let row = move |y| (left - margin..=right + margin).map(move |x| (x, y));
            (top - margin..=bottom + margin).flat_map(row)
        };
        let (range, width) = (self.range, right - left + 1 + 2 * self.range);
        let index = |(x, y): Offset| ((y - top + range) * width + x - left + range) as usize;
        let [now, then] = [generation, generation + 1].map(|it| self.background(it));

        let mut cells = vec![now; index((right + range, bottom + range)) + 1];
        board.iter().for_each(|(&cell, state)| cells[index(cell)] ^= state);
        for cell in area(range).filter(|&cell| !self.edges.contains(cell)) {
            cells[index(cell)] = self.edges.copied(cell).map_or(now, |it| cells[index(it)]);
        }
        let next = area(0).map(|(x, y)| {
            let phase = (generation % 2) as i64;
            let in_block = ((x + phase) & 1, (y + phase) & 1);
            let view = View { cells: &cells, index: index((x, y)), width, in_block };
            ((x, y), (self.next)(&view) ^ then)
        });
        next.filter(|&(_, state)| state != 0).collect()
    }
}
