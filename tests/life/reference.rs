//! Two-state rules and grids, spelled out as plainly as possible: what the tests hold every engine
//! to. It works from a rule's text, and shares no code with the product's rules.

use rustc_hash::FxHashSet;
use vivarium::life::{Cell, Limit, Pattern, Rule};

pub type Offset = (i64, i64);

/// Neighbours clockwise from the north.
pub const MOORE: &[Offset] =
    &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
pub const HEXAGONAL: &[Offset] = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
pub const VON_NEUMANN: &[Offset] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];

pub const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Each letter with one of its arrangements, as places round the ring. Above four of eight, the
/// letter is that of the dead neighbours.
const MOORE_LETTERS: &str = "c1 e0 c13 e02 k03 a01 i04 n15 c135 e024 k025 a012 i017 n013 y035 q015 \
    j016 r014 c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 w0156 z0145";
const HEXAGONAL_LETTERS: &str = "o01 m02 p03 o012 m013 p024 o0123 m0124 p0134";

/// The letter of the live neighbours, which are a bit for each place round a ring of `size`.
pub fn letter(live: u32, size: u32) -> Option<char> {
    let (list, turn) = if size == 8 { (MOORE_LETTERS, 2) } else { (HEXAGONAL_LETTERS, 1) };
    let live = if size == 8 && live.count_ones() > 4 { !live & 255 } else { live };
    let matches = |entry: &&str| {
        let places = entry[1..].bytes().map(|digit| u32::from(digit - b'0'));
        let moved =
            |by: u32, step: u32| places.clone().map(move |at| 1 << ((by + at * step) % size));
        let mut turns = (0..size).step_by(turn);
        turns.any(|by| [1, size - 1].iter().any(|&step| moved(by, step).sum::<u32>() == live))
    };
    list.split(' ').find(matches)?.chars().next()
}

/// A two-state rule of range 1.
#[derive(Clone)]
pub struct TwoState {
    pub ring: &'static [Offset],
    /// For a dead cell and a live one, by the live neighbours.
    lives: [Vec<bool>; 2],
}

impl TwoState {
    /// Reads `B3/S23`, with letters, V or H, or a MAP.
    pub fn parse(text: &str) -> Self {
        if let Some(data) = text.strip_prefix("MAP") {
            return Self::map(data, true);
        }
        let ring = match text.chars().last() {
            Some('V') => VON_NEUMANN,
            Some('H') => HEXAGONAL,
            _ => MOORE,
        };
        let (births, survivals) = text[1..].trim_end_matches(['V', 'H']).split_once("/S").unwrap();
        let is_listed = |list: &str, live: u32| {
            let count = char::from_digit(live.count_ones(), 10).unwrap();
            list.split_once(count).is_some_and(|(_, rest)| {
                let letters = rest.split(char::is_numeric).next().unwrap();
                letters.is_empty()
                    || letters.contains(letter(live, ring.len() as u32).unwrap())
                        != letters.starts_with('-')
            })
        };
        let all = |list| (0..1 << ring.len()).map(|live| is_listed(list, live)).collect();
        Self { ring, lives: [all(births), all(survivals)] }
    }

    /// A MAP is indexed by its cells in reading order, but backwards in a hexagonal rule that has
    /// only two states.
    pub fn map(data: &str, has_two_states: bool) -> Self {
        let ring = match data.len() {
            6 => VON_NEUMANN,
            22 => HEXAGONAL,
            _ => MOORE,
        };
        let mut order = [ring, &[(0, 0)]].concat();
        order.sort_by_key(|&(x, y)| (y, x));
        if ring == HEXAGONAL && has_two_states {
            order = vec![(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)];
        }
        let bit = |centre: usize, live: usize| {
            let cell = |at| ring.iter().position(|it| it == at).map_or(centre, |at| live >> at & 1);
            let index = order.iter().fold(0, |index, at| 2 * index + cell(at));
            BASE64.find(&data[index / 6..][..1]).unwrap() >> (5 - index % 6) & 1 == 1
        };
        let all = |centre| (0..1 << ring.len()).map(|live| bit(centre, live)).collect();
        Self { ring, lives: [all(0), all(1)] }
    }

    pub fn lives(&self, is_alive: impl Fn(Offset) -> bool) -> bool {
        let live = self.ring.iter().rev().fold(0, |live, &at| 2 * live + usize::from(is_alive(at)));
        self.lives[usize::from(is_alive((0, 0)))][live]
    }
}

/// A board's edges. A side of 0 is endless.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edges {
    /// `P`, `T`, `K`, `C` or `S`.
    pub shape: char,
    pub sides: [i64; 2],
    pub mirrored: [bool; 2],
    pub shifts: [i64; 2],
}

impl Edges {
    /// Reads what follows a rule's colon.
    pub fn parse(text: &str) -> Self {
        let Some(shape) = text.chars().next() else { return Self::parse("P0") };
        let sides: [&str; 2] = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..])).into();
        Self {
            shape,
            sides: sides.map(|it| it.split(['*', '+', '-']).next().unwrap().parse().unwrap()),
            mirrored: sides.map(|it| it.contains('*') || shape == 'C'),
            shifts: sides.map(|it| it.find(['+', '-']).map_or(0, |at| it[at..].parse().unwrap())),
        }
    }

    pub fn contains(&self, (x, y): Offset) -> bool {
        let is_within = |at, side| side == 0 || (0..side).contains(&(at + side / 2));
        is_within(x, self.sides[0]) && is_within(y, self.sides[1])
    }

    /// The cell that stands at a place on the board or just beyond it.
    pub fn copied(&self, cell: Offset) -> Option<Offset> {
        if self.contains(cell) || self.shape == 'P' {
            return self.contains(cell).then_some(cell);
        }
        let [width, height] = self.sides;
        let mut at = [cell.0 + width / 2, cell.1 + height / 2];
        let beyond = [0, 1].map(|axis| at[axis].checked_div_euclid(self.sides[axis]).unwrap_or(0));
        for axis in (0..2).filter(|&axis| beyond[1 - axis] != 0) {
            let (side, shift) = (self.sides[axis], self.shifts[axis]);
            at[axis] = match self.mirrored[axis] {
                true => side - 1 - at[axis] - i64::from(shift != 0 && side % 2 == 0),
                false => at[axis] + beyond[1 - axis] * shift,
            };
        }
        if self.shape == 'S' {
            let [x, y] = at.map(|it| it.clamp(0, width - 1));
            at = if beyond.contains(&0) { [y, x] } else { [x, y] };
        }
        let wrap = |at: i64, side: i64| at.checked_rem_euclid(side).unwrap_or(at) - side / 2;
        Some((wrap(at[0], width), wrap(at[1], height)))
    }
}

/// The next generation of a pattern that is small enough to list, under a two-state rule without
/// B0, on a plane or a torus.
pub fn next(pattern: &Pattern, rule: &Rule) -> Result<Pattern, Limit> {
    let text = rule.to_string();
    let (rule, edges) = text.split_once(':').unwrap_or((&text, ""));
    let (rule, edges) = (TwoState::parse(rule), Edges::parse(edges));
    let live: FxHashSet<Offset> = pattern.cells().map(|Cell { x, y }| (x, y)).collect();
    let near = |(x, y): Offset, (dx, dy): Offset| edges.copied((x + dx, y + dy));
    let window = |&cell| MOORE.iter().filter_map(move |&by| near(cell, by)).chain([cell]);
    let candidates: FxHashSet<Offset> = live.iter().flat_map(window).collect();
    let lives =
        |&cell: &Offset| rule.lives(|by| near(cell, by).is_some_and(|it| live.contains(&it)));
    Pattern::from_cells(candidates.into_iter().filter(lives))
}
