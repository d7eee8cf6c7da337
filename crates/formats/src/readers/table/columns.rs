//! A list whose header row names its columns, which may be in any order and among others.

use std::borrow::Cow;

use vivarium_engine::message::excerpt;

use super::readings::Readings;
use super::tokens::{bracketed_number, is_missing, truth, ungrouped};
use crate::readers::source::{SLICE_BYTES, Source};
use crate::readers::values::coordinate;
use crate::shared::{ReadError, head};

/// What a column, or a key of a JSON object, is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    X,
    Y,
    State,
}

/// The words for each axis, surest first.
const AXES: [(&str, Role); 4] = [
    ("x posx xpos cellx xcoord", Role::X),
    ("y posy ypos celly ycoord", Role::Y),
    ("col cols column columns columna", Role::X),
    ("row rows fila", Role::Y),
];
const BRACKETS: [char; 4] = ['(', ')', '[', ']'];
const STATES: &str = "alive isalive live living active state status value viva vivo estado";

impl Role {
    /// The role of a name such as `x`, `Row`, `posX`, `Column Y` or `is_alive`. A sentence has
    /// none, and nor has a board's `col_0`.
    pub fn named(name: &str) -> Option<Self> {
        let mut spaced = String::new();
        for character in head(name, 64).chars() {
            if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(character);
        }
        let spaced = spaced.to_lowercase();
        let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.collect();
        let is_among = |names: &str, word: &str| names.split(' ').any(|name| name == word);
        let is_state = |word: &&str| is_among(STATES, word) || is_among("is cell", word);
        let axis = AXES.iter().find(|(names, _)| words.iter().any(|word| is_among(names, word)));
        match axis {
            _ if words.len() > 3 || words.iter().any(|word| word.parse::<u32>().is_ok()) => None,
            Some(&(_, role)) => Some(role),
            None if words.iter().all(is_state) => {
                words.iter().any(|word| is_among(STATES, word)).then_some(Self::State)
            }
            None => None,
        }
    }
}

pub struct Columns {
    /// A space stands for any run of white space.
    separator: char,
    count: usize,
    x: usize,
    y: usize,
    state: Option<usize>,
}

impl Columns {
    pub fn from_header(line: &str) -> Option<Self> {
        [',', ';', '\t', '|', ' '].into_iter().find_map(|separator| {
            let roles: Vec<_> = fields(line, separator).map(Role::named).collect();
            let place = |role| roles.iter().position(|&other| other == Some(role));
            let (x, y, state) = (place(Role::X)?, place(Role::Y)?, place(Role::State));
            Some(Self { separator, count: roles.len(), x, y, state })
        })
    }

    /// Whether a line below the header is data in these columns, and not units or a ruled line.
    pub fn fits(&self, line: &str) -> bool {
        let fields: Vec<_> = fields(line, self.separator).collect();
        let has_value = |place: usize| {
            let field = fields.get(place);
            field.is_some_and(|field| field.contains(char::is_numeric) || is_missing(field))
        };
        let line = line.trim_start();
        let is_bracketed = line.starts_with(['[', '(', '{'])
            && bracketed_number(line).is_none()
            && self.x < self.y;
        let is_split =
            if self.separator == ' ' { fields.len() == self.count } else { fields.len() > 1 };
        is_split && !is_bracketed && (has_value(self.x) || has_value(self.y))
    }

    pub async fn read<'a>(
        &self,
        source: &mut Source<'a>,
        readings: &mut Readings<'a>,
    ) -> Result<(), ReadError> {
        readings.rule_out_board();
        while let Some(line) = record(source).await {
            self.add(line, readings).map_err(|cause| source.error(line, cause))?;
        }
        Ok(())
    }

    fn add(&self, line: &str, readings: &mut Readings) -> Result<(), ReadError> {
        let (mut x, mut y, mut alive, mut is_blank) = ("", "", true, true);
        for (place, field) in
            fields(line, self.separator).enumerate().filter(|(_, field)| !field.is_empty())
        {
            match place {
                0 if field.starts_with("# ") || field.starts_with("//") => return Ok(()),
                _ if place == self.x => x = field,
                _ if place == self.y => y = field,
                _ if Some(place) == self.state => alive = state(field)?,
                // Perhaps a decimal comma or a separator of thousands has split a number in two.
                _ if place >= self.count => return Err(ReadError::NotAPair),
                _ => {}
            }
            is_blank = false;
        }
        match (x, y) {
            _ if is_blank || !alive => Ok(()),
            ("", "") => Err(ReadError::NotAPair),
            ("", lone) | (lone, "") => {
                coordinate(&self.number(lone)?).and(Err(ReadError::NotAPair))
            }
            _ => readings.cell(&self.number(x)?, &self.number(y)?),
        }
    }

    /// A field without its row's brackets, and without commas between its thousands.
    fn number<'a>(&self, field: &'a str) -> Result<Cow<'a, str>, ReadError> {
        let field = unbracketed(field);
        match ungrouped(field) {
            Some(plain) if self.separator == ',' => Ok(plain.into()),
            Some(_) => Err(ReadError::DoubtfulComma { found: excerpt(field) }),
            None => Ok(field.into()),
        }
    }
}

/// A field without the bracket that opens or closes its row. Brackets on both sides are a sign.
fn unbracketed(field: &str) -> &str {
    if field.starts_with('(') && field.ends_with(')') {
        field
    } else {
        field.trim_matches(BRACKETS)
    }
}

/// The next row: a line, or several if a quoted field has line breaks in it.
pub async fn record<'a>(source: &mut Source<'a>) -> Option<&'a str> {
    let text = source.rest;
    let line = source.line().await?;
    let is_separator = |c: char| ",;\t|".contains(c);
    let mut end = line.len();
    let mut from = 0;
    while let Some(opening) = text[from..end].find('"').map(|at| from + at) {
        from = opening + 1;
        // A mark in the middle of a field, as in `5" disk`, opens nothing.
        if text[..opening].ends_with(|c: char| !is_separator(c) && c != ' ') {
            continue;
        }
        let Some(length) = quoted_length(head(&text[from..], SLICE_BYTES)) else { break };
        from += length + 1;
        if from > end {
            let after = text[from..].trim_start_matches(' ');
            if after.starts_with(|c: char| !is_separator(c) && c != '\n' && c != '\r') {
                break;
            }
            source.seek(&text[from..]);
            end = from + source.line().await.map_or(0, str::len);
        }
    }
    Some(&text[..end])
}

/// The length of a quoted field up to its closing mark. A doubled mark is part of the field.
fn quoted_length(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Whether the value beside a pair of coordinates says that the cell is alive.
pub fn state(word: &str) -> Result<bool, ReadError> {
    let is_among = |words: &[&str]| words.iter().any(|other| other.eq_ignore_ascii_case(word));
    let is_alive = || is_among(&["alive", "live", "yes", "on"]).then_some(true);
    let is_dead = || is_among(&["dead", "no", "off", "null", "none"]).then_some(false);
    let state = truth(word).or_else(is_alive).or_else(is_dead);
    state.ok_or_else(|| ReadError::NotAState { found: excerpt(word) })
}

/// A line's fields, without their quotation marks. A separator between such marks is only text.
fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let is_end = move |c: char| {
        quoted ^= c == '"';
        !quoted && (c == separator || separator == ' ' && c.is_whitespace())
    };
    let fields = line.split(is_end).filter(move |field| separator != ' ' || !field.is_empty());
    fields.map(|field| field.trim().trim_matches('"').trim())
}
