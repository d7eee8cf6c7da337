//! The numbers in a file: coordinates, generations and cell states.

use vivarium_engine::message::excerpt;
use vivarium_engine::{Cell, Limit, Rule};

use crate::shared::ReadError;

/// A column or row number. Spreadsheets also write 12 as `12.0` or `1.2E+01`, and -12 as
/// `(12)`.
pub fn coordinate(word: &str) -> Result<i64, ReadError> {
    /// From here on, a float has lost some of the number's digits.
    const EXACT: f64 = (1u64 << 53) as f64;
    if let Ok(number) = word.parse() {
        return Ok(number);
    }
    let plain = match word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(size) => format!("-{}", excerpt(size.trim())),
        None => excerpt(word).replace(['−', '–'], "-"),
    };
    match (plain.parse::<i64>(), plain.parse::<f64>()) {
        (Ok(number), _) => Ok(number),
        (_, Ok(number)) if number.fract() == 0.0 && number.abs() < EXACT => Ok(number as i64),
        (_, Ok(number)) if number.is_finite() && number.abs() > Cell::LIMIT as f64 => {
            Err(Limit::Coordinates.into())
        }
        _ => Err(ReadError::NotWhole { found: excerpt(word) }),
    }
}

/// The cell on a line of two coordinates, unless the line is blank.
pub fn pair(line: &str, is_gap: impl Fn(char) -> bool) -> Result<Option<Cell>, ReadError> {
    let mut words = line.split(|c| is_gap(c) || c.is_whitespace()).filter(|it| !it.is_empty());
    match (words.next(), words.next(), words.next()) {
        (None, ..) => Ok(None),
        (Some(x), Some(y), None) => Ok(Some(Cell::new(coordinate(x)?, coordinate(y)?))),
        _ => Err(ReadError::NotAPair),
    }
}

/// A generation number. Golly may write one with commas, and JSON writes 12 as `12.0`. `12.000`
/// is refused, since it may mean twelve thousand.
pub fn generation(word: &str) -> Result<u128, ReadError> {
    let is_nothing = |zeros: &str| zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
    let whole = word.split_once('.').filter(|(_, zeros)| is_nothing(zeros));
    vivarium_engine::parse_generations(whole.map_or(word, |(units, _)| units))
        .map_err(|_| ReadError::Generation { found: excerpt(word) })
}

/// A cell's state, if the rule has it.
pub fn state(state: u32, rule: &Rule) -> Result<u8, ReadError> {
    let known = u8::try_from(state).ok().filter(|&state| u16::from(state) < rule.states());
    known.ok_or_else(|| ReadError::State { state, rule: rule.to_string() })
}
