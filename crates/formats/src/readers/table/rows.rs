//! Finds the rows in a table that has no header.
//!
//! A row ends at a bracket, at the end of a line outside brackets, and at a separator unlike the
//! one between its first two values. That covers CSV, JSON, `(1, 2), (3, 4)`, `1,2; 3,4` and
//! matrices as NumPy and MATLAB print them. A key in an object is one of three things: a cell
//! (`"1,2": true`), part of a cell (`"x": 1`), or a fact about the whole (`"rule": "B3/S23"`).

use vivarium_engine::{Cell, Scene};

use super::columns::{Role, state};
use super::readings::Readings;
use super::tokens::{self, Token};
use crate::readers::notes::Notes;
use crate::readers::source::Source;
use crate::readers::values::{coordinate, generation};
use crate::shared::{Format, MAX_DEPTH, ReadError, head};

/// Keys under which an object may keep its cells.
const HOLDERS: [&str; 11] = [
    "cells", "board", "grid", "points", "coord", "live", "alive", "rows", "matrix", "pattern",
    "data",
];

/// What an object has beside its cells and the scene's own facts.
#[derive(Default)]
pub struct Extras {
    /// Where a board's first cell is, if `left` and `top` say so.
    pub corner: Option<Cell>,
    pub has_unread_parts: bool,
}

pub async fn read<'a>(
    source: &mut Source<'a>,
    readings: &mut Readings<'a>,
    scene: &mut Scene,
    notes: &mut Notes,
) -> Result<Extras, ReadError> {
    let is_object = source.rest.trim_start().starts_with('{');
    let mut parser =
        Parser { source: source.clone(), readings, scene, notes, state: State::default() };
    loop {
        source.yield_if_due().await;
        let Some(token) = tokens::next(&mut source.rest) else { break };
        let here = source.rest;
        let mut ahead = here;
        let step = match token {
            Token::Word(key) | Token::Quoted(key)
                if here.starts_with([':', ' '])
                    && tokens::next(&mut ahead) == Some(Token::Colon) =>
            {
                source.rest = ahead;
                parser.state.key = Some(key);
                Ok(())
            }
            _ => parser.take(token, here),
        };
        step.map_err(|cause| source.error(here, cause))?;
        if parser.readings.has_failed() {
            return Ok(Extras::default());
        }
    }
    parser.end_row();
    match parser.state {
        State { depth: 1.., .. } => Err(ReadError::Unclosed),
        State { skipped_keys: true, has_holder: false, has_cells: false, .. } => {
            Err(ReadError::Unrecognised)
        }
        State { skipped_keys, has_holder, has_cells, corner: [left, top], .. } => Ok(Extras {
            corner: left.zip(top).map(Cell::from),
            has_unread_parts: skipped_keys || is_object && !has_holder && !has_cells,
        }),
    }
}

struct Parser<'a, 'b> {
    source: Source<'a>,
    readings: &'b mut Readings<'a>,
    scene: &'b mut Scene,
    notes: &'b mut Notes,
    state: State<'a>,
}

#[derive(Default)]
struct State<'a> {
    depth: usize,
    /// The depth outside the brackets that hold the rows.
    base: usize,
    /// The depth at which a value that is being passed over ends.
    skipping_to: Option<usize>,
    /// The key whose value comes next.
    key: Option<&'a str>,
    /// The x, y and state of the object that is open.
    fields: [Option<&'a str>; 3],
    /// The values of `left` and `top`.
    corner: [Option<i64>; 2],
    in_row: bool,
    row_separator: Option<u8>,
    /// The separator since the last value, and whether there were two with nothing between them.
    separator: Option<u8>,
    has_gap: bool,
    /// Whether a string on this line was a whole row.
    has_quoted_row: bool,
    has_holder: bool,
    has_cells: bool,
    skipped_keys: bool,
}

impl<'a> Parser<'a, '_> {
    /// Takes in a token, which `rest` follows.
    fn take(&mut self, token: Token<'a>, rest: &'a str) -> Result<(), ReadError> {
        let state = &mut self.state;
        match token {
            Token::Open => {
                if let Some(key) = state.key.take().filter(|_| state.skipping_to.is_none()) {
                    self.keyed_brackets(key, rest)?;
                }
                self.end_row();
                self.state.depth += 1;
                if self.state.depth > MAX_DEPTH {
                    return Err(ReadError::TooDeep);
                }
            }
            Token::Close => {
                state.depth = state.depth.checked_sub(1).ok_or(ReadError::Unclosed)?;
                if state.skipping_to.is_none() {
                    self.end_row();
                    self.end_object()?;
                } else if state.skipping_to == Some(state.depth) {
                    (state.skipping_to, state.key) = (None, None);
                }
            }
            _ if state.skipping_to.is_some() => {}
            Token::LineEnd if state.depth == 0 => {
                state.has_quoted_row = false;
                self.end_row();
            }
            Token::LineEnd => {}
            Token::Separator(byte) => state.has_gap |= state.separator.replace(byte).is_some(),
            Token::Colon => return Err(ReadError::unexpected(":", Format::List)),
            Token::Word(value) | Token::Quoted(value) => match state.key.take() {
                Some(key) => self.keyed_value(key, value)?,
                None if token == Token::Word(value) => self.value(value)?,
                None => self.quoted(value.trim(), rest)?,
            },
        }
        Ok(())
    }

    fn value(&mut self, word: &'a str) -> Result<(), ReadError> {
        let separator = self.state.separator.take().unwrap_or(b' ');
        let has_gap = std::mem::take(&mut self.state.has_gap);
        if self.state.in_row && *self.state.row_separator.get_or_insert(separator) != separator {
            self.end_row();
        } else if self.state.in_row && has_gap {
            return Err(ReadError::MissingValue);
        }
        (self.state.in_row, self.state.has_cells) = (true, true);
        self.readings.value(word);
        Ok(())
    }

    /// A string is a value, or a whole row such as `"1,2"` or `"0110"`.
    fn quoted(&mut self, text: &'a str, rest: &str) -> Result<(), ReadError> {
        let is_outermost = self.state.depth == self.state.base + 1;
        let is_x =
            || !self.state.has_quoted_row && tokens::ungrouped(text).is_some() && is_only_y(rest);
        let is_row = is_outermost
            || (self.state.depth == 0 && !self.state.in_row && pair(text).is_some() && !is_x());
        if is_row {
            self.end_row();
            values(text).for_each(|word| self.readings.value(word));
            (self.state.has_cells, self.state.has_quoted_row) = (true, true);
            self.readings.end_row();
        } else if !text.is_empty() {
            self.value(text)?;
        }
        Ok(())
    }

    fn end_row(&mut self) {
        if std::mem::take(&mut self.state.in_row) {
            self.readings.end_row();
        }
        self.state.row_separator = None;
    }

    fn end_object(&mut self) -> Result<(), ReadError> {
        match std::mem::take(&mut self.state.fields) {
            [Some(x), Some(y), alive] => self.cell(x, y, alive.map_or(Ok(true), state)?),
            [None, None, _] => Ok(()),
            _ => Err(ReadError::NotAPair),
        }
    }

    fn cell(&mut self, x: &str, y: &str, alive: bool) -> Result<(), ReadError> {
        self.state.has_cells = true;
        self.readings.rule_out_board();
        if alive { self.readings.cell(x, y) } else { Ok(()) }
    }

    fn keyed_value(&mut self, key: &str, value: &'a str) -> Result<(), ReadError> {
        if let Some((x, y)) = pair(key) {
            return self.cell(x, y, state(value)?);
        }
        let text =
            || serde_json::from_str(&format!("\"{value}\"")).unwrap_or_else(|_| value.to_owned());
        let is_outermost = self.state.depth <= 1;
        match (head(key, 20).to_ascii_lowercase().as_str(), Role::named(key)) {
            (_, None) if value == "null" => self.state.skipped_keys = true,
            ("name" | "title", _) if is_outermost => self.notes.name = text(),
            ("author", _) if is_outermost => self.notes.author = text(),
            ("description" | "comment", _) if is_outermost => self.notes.comments = text(),
            ("rule" | "rules" | "rulestring", _) => self.scene.rule = self.source.rule(&text())?,
            ("generation", _) if is_outermost => self.scene.generation = generation(value)?,
            (side @ ("left" | "top"), _) if is_outermost && let Ok(at) = coordinate(value) => {
                self.state.corner[usize::from(side == "top")] = Some(at);
            }
            // Beside the cells, an x and a y are not one more of them.
            (_, Some(role)) if !(is_outermost && self.state.has_holder) => {
                self.state.fields[role as usize] = Some(value);
            }
            _ => self.state.skipped_keys = true,
        }
        Ok(())
    }

    /// Decides whether the brackets after `key`, which `rest` is inside, hold the cells.
    fn keyed_brackets(&mut self, key: &'a str, rest: &str) -> Result<(), ReadError> {
        let name = head(key, 20).to_ascii_lowercase();
        let is_about = ["meta", "size", "dim", "count"].iter().any(|word| name.contains(word));
        let is_named = !is_about && HOLDERS.iter().any(|holder| name.contains(holder));
        if let Some((x, y)) = pair(key) {
            // The value is the program's own record of the cell, and may say that it is dead.
            let mut ahead = rest;
            let tokens = std::iter::from_fn(|| tokens::next(&mut ahead));
            if tokens.filter(|&token| token != Token::LineEnd).nth(1) == Some(Token::Colon) {
                self.state.fields = [Some(x), Some(y), None];
                return Ok(());
            }
            self.cell(x, y, true)?;
        } else if name.starts_with("rule") {
            return Err(ReadError::unexpected(key, Format::List));
        } else if is_named || rest.trim_start().starts_with('[') {
            if self.state.has_cells {
                return Err(ReadError::unexpected(key, Format::List));
            }
            let state = &mut self.state;
            (state.has_holder, state.base, state.fields) = (true, state.depth, [None; 3]);
            return Ok(());
        }
        (self.state.skipping_to, self.state.skipped_keys) = (Some(self.state.depth), true);
        Ok(())
    }
}

/// Whether the `rest` of a line is a comma and one number, so that a `"1,200"` before it is one too.
fn is_only_y(mut rest: &str) -> bool {
    let mut line =
        std::iter::from_fn(|| tokens::next(&mut rest)).take_while(|&it| it != Token::LineEnd);
    let (Some(Token::Separator(b',')), Some(Token::Word(y) | Token::Quoted(y))) =
        (line.next(), line.next())
    else {
        return false;
    };
    (pair(y).is_none() || tokens::ungrouped(y).is_some())
        && line.all(|it| it == Token::Separator(b','))
}

fn values(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:|_()[]".contains(c))
        .filter(|word| !word.is_empty())
}

/// The two numbers in a string such as `"1,2"` or `"(1, 2)"`.
fn pair(text: &str) -> Option<(&str, &str)> {
    let mut words = values(text);
    let (x, y) = (words.next()?, words.next()?);
    let is_number =
        |word: &str| word.trim_start_matches(['-', '+', '−']).starts_with(char::is_numeric);
    (words.next().is_none() && is_number(x) && is_number(y)).then_some((x, y))
}
