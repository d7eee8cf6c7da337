//! Catagolue's spelling of a shape.
//!
//! The shape is cut into strips five rows high, with `z` between strips. Each column of a strip
//! is a base-32 digit, lowest bit on top, and runs of empty columns are shortened. Of all the
//! orientations and phases of an object, the shortest spelling wins, then the first in ASCII
//! order. Only orientations that the rule cannot tell apart take part: where a rule has no
//! symmetry, a mirror image is another object, or none.
//!
//! With more states, each bit of a state's code is spelled as a layer, with `_` between layers.

use std::cmp::Ordering;

use vivarium_engine::rule::{CENTRE, Family, Symmetry};
use vivarium_engine::{Neighbourhood, Rect, Rule};

use super::cells::{bounds, unwrapped};
use super::state_cell::StateCell;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Catagolue spells out no phase that is longer than this, or whose bounds with a border of one
/// cell have a larger area.
const CATALOGUED_LENGTH: usize = 1280;
const CATALOGUED_AREA: u128 = 40_000;

/// Shapes are spelled up to a larger size than that, so that the library can name them.
pub(super) const MAX_SPELLED_CELLS: usize = 10_000;
const MAX_SPELLED_AREA: u128 = 1 << 22;

/// Takes (x, y) to (ax + by, cx + dy).
type Matrix = [i64; 4];

/// Spells shapes in the best of the orientations that one rule allows.
pub struct ApgcodeEncoder {
    symmetries: Vec<Matrix>,
    rule: Rule,
}

/// One phase, in its best orientation.
pub struct Spelling {
    /// An apgcode without its prefix.
    pub text: String,
    pub(super) catalogued: bool,
}

impl ApgcodeEncoder {
    /// An encoder for objects of `rule`.
    pub fn new(rule: &Rule) -> Self {
        let matrices = (0..81).map(|index| [27, 9, 3, 1].map(|place| index / place % 3 - 1));
        let symmetries = matrices.filter(|&matrix| preserves(matrix, rule)).collect();
        Self { symmetries, rule: rule.clone() }
    }

    /// The spelling of a shape, unless it is empty or far too large.
    pub fn spell(&self, cells: impl IntoIterator<Item = StateCell>) -> Option<Spelling> {
        self.spell_at(cells, 0)
    }

    /// The same, for a phase that comes `time` generations on. Under a rule that alternates, only
    /// the phases of even generations are spelled.
    pub(super) fn spell_at(
        &self,
        cells: impl IntoIterator<Item = StateCell>,
        time: u64,
    ) -> Option<Spelling> {
        if self.rule.at(time.into()).is_odd() {
            return None;
        }
        let cells = unwrapped(cells.into_iter().take(MAX_SPELLED_CELLS + 1), self.rule.grid());
        let area = bounds(cells.iter().copied())?;
        if cells.len() > MAX_SPELLED_CELLS || framed(area) > MAX_SPELLED_AREA {
            return None;
        }
        let (corner, mut places) = (area.top_left(), Vec::with_capacity(cells.len()));
        let (mut text, mut other) = (String::with_capacity(32), String::with_capacity(32));
        for &matrix in &self.symmetries {
            let turned = cells.iter().map(|&StateCell { cell, state }| {
                (apply(matrix, cell.x - corner.x, cell.y - corner.y), self.code(state))
            });
            write_layers(&mut other, turned, &mut places);
            if text.is_empty() || precedence(&other, &text).is_lt() {
                std::mem::swap(&mut text, &mut other);
            }
        }
        let catalogued = is_catalogued(area) && text.len() <= CATALOGUED_LENGTH;
        Some(Spelling { text, catalogued })
    }

    /// Catagolue counts a dying cell's generations down, above a bit that says that it is dying.
    fn code(&self, state: u8) -> u16 {
        match u16::from(state) {
            state @ 2.. if self.rule.fades() => 4 * (self.rule.states() - state) - 2,
            state => state,
        }
    }
}

/// The area of a rectangle with a border of one cell.
fn framed(bounds: Rect) -> u128 {
    (u128::from(bounds.width()) + 2) * (u128::from(bounds.height()) + 2)
}

/// Whether Catagolue spells out a phase with these bounds, if its spelling is short enough.
pub(super) fn is_catalogued(bounds: Rect) -> bool {
    framed(bounds) <= CATALOGUED_AREA
}

/// The order in which spellings are preferred.
pub(super) fn precedence(a: &str, b: &str) -> Ordering {
    (a.len(), a).cmp(&(b.len(), b))
}

fn apply([a, b, c, d]: Matrix, x: i64, y: i64) -> (i64, i64) {
    (a * x + b * y, c * x + d * y)
}

/// Whether the matrix shuffles a cell's neighbours among themselves and never changes its fate.
/// A square grid has at most 8 such matrices, and a hexagonal one 12.
fn preserves(matrix: Matrix, rule: &Rule) -> bool {
    let keeps_grid = || preserves_windows(matrix, rule.neighbourhood(), |_| false);
    match rule.family() {
        Family::Binary(base) | Family::Generations(base, _) | Family::Marked(base, _) => {
            preserves_windows(matrix, base.neighbourhood, |window| base.lives(window))
        }
        Family::Ranged(ranged) => {
            let weight = |(x, y): (i64, i64)| ranged.weight(x as i32, y as i32);
            let mut offsets = ranged.offsets().map(|(x, y)| (x.into(), y.into()));
            keeps_grid() && offsets.all(|(x, y)| weight(apply(matrix, x, y)) == weight((x, y)))
        }
        Family::Table(table) => match (table.symmetry, matrix) {
            (_, [1, 0, 0, 1]) | (Symmetry::Mirror, [-1, 0, 0, 1]) => true,
            (Symmetry::Turns, [a, b, c, d]) => a * d - b * c == 1 && keeps_grid(),
            (symmetry, _) => symmetry == Symmetry::All && keeps_grid(),
        },
        Family::Cyclic(_) => keeps_grid(),
        Family::Margolus(_) | Family::OneDimensional(_) => matrix == [1, 0, 0, 1],
    }
}

fn preserves_windows(
    matrix: Matrix,
    neighbourhood: Neighbourhood,
    lives: impl Fn(u16) -> bool,
) -> bool {
    let mask = CENTRE
        | match neighbourhood {
            Neighbourhood::VonNeumann => Neighbourhood::Moore.mask(),
            other => other.mask(),
        };
    // Where each cell goes, and then each window.
    let mut cells = [0u16; 9];
    for bit in (0..9).filter(|bit| mask >> bit & 1 == 1) {
        let (x, y) = apply(matrix, bit % 3 - 1, bit / 3 - 1);
        if x.abs() > 1 || y.abs() > 1 {
            return false;
        }
        cells[bit as usize] = 1 << (3 * y + x + 4);
    }
    let mut moved = [0u16; 512];
    cells.iter().fold(0, |all, cell| all | cell) == mask
        && (1..512usize).all(|window| {
            moved[window] = moved[window & (window - 1)] | cells[window.trailing_zeros() as usize];
            lives(moved[window]) == lives(window as u16)
        })
}

/// Makes `text` the spelling of cells as they lie, each with the code of its state.
fn write_layers(
    text: &mut String,
    cells: impl Iterator<Item = ((i64, i64), u16)> + Clone,
    places: &mut Vec<u64>,
) {
    let (mut left, mut top, mut codes) = (i64::MAX, i64::MAX, 1);
    for ((x, y), code) in cells.clone() {
        (left, top, codes) = (left.min(x), top.min(y), codes | code);
    }
    text.clear();
    for bit in 0..=codes.ilog2() {
        text.extend((bit > 0).then_some('_'));
        let layer = cells.clone().filter(|&(_, code)| code >> bit & 1 == 1);
        places.clear();
        places.extend(layer.map(|((x, y), _)| place((x - left) as u64, (y - top) as u64)));
        places.sort_unstable();
        push_strips(text, places);
    }
}

/// A cell's strip, column and bit in that column's digit, from the highest bits to the lowest.
fn place(x: u64, y: u64) -> u64 {
    (y / 5) << 40 | x << 8 | 1 << (y % 5)
}

fn push_strips(text: &mut String, places: &[u64]) {
    text.extend(places.is_empty().then_some('0'));
    let (mut current_strip, mut next_x) = (0, 0);
    for column in places.chunk_by(|a, b| a >> 8 == b >> 8) {
        let all = column.iter().fold(0, |all, place| all | place);
        let (strip, x, digit) = (all >> 40, (all >> 8) as u32, all as u8);
        while current_strip < strip {
            text.push('z');
            (current_strip, next_x) = (current_strip + 1, 0);
        }
        push_gap(text, (x - next_x) as usize);
        text.push(DIGITS[usize::from(digit)].into());
        next_x = x + 1;
    }
}

fn push_gap(text: &mut String, mut columns: usize) {
    while columns > 0 {
        let run = columns.min(39);
        match run {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[run - 4].into()]),
        }
        columns -= run;
    }
}

#[cfg(test)]
mod tests {
    use vivarium_engine::rule::Binary;

    use super::*;

    fn spelled(rule: &Rule, cells: &[(i64, i64)]) -> String {
        ApgcodeEncoder::new(rule)
            .spell(cells.iter().map(|&cell| StateCell::alive(cell.into())))
            .unwrap()
            .text
    }

    #[test]
    fn a_hexagonal_rule_turns_shapes_by_sixths() {
        let hexagonal: Rule = "B2/S34H".parse().unwrap();
        assert_eq!(ApgcodeEncoder::new(&hexagonal).symmetries.len(), 12);
        assert_eq!(ApgcodeEncoder::new(&"B2/S013V".parse().unwrap()).symmetries.len(), 8);
        // lifelib's spelling.
        assert_eq!(spelled(&hexagonal, &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]), "11e");
    }

    #[test]
    fn only_the_orientations_that_a_rule_allows_are_tried() {
        let drift_east =
            Rule::from(Binary::from_fn(Neighbourhood::Moore, |window| window & CENTRE << 1 != 0));
        let corner = [(0, 0), (1, 0), (0, 1)];
        assert_eq!(spelled(&Rule::life(), &corner), "13");
        assert_eq!(spelled(&drift_east, &corner), "31");
        assert_eq!(
            spelled(&drift_east, &[(0, 1), (1, 1), (0, 0)]),
            "31",
            "upside down is the same"
        );
    }
}
