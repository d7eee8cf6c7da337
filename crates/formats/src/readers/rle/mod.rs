//! RLE: comment lines, a header such as `x = 3, y = 3, rule = B3/S23`, and run-length coded rows.

pub mod rows;

use vivarium_engine::{Cell, Grid, Scene};

use super::notes::{self, Notes};
use super::opened::Opened;
use super::source::{MAX_PROSE_LINES, PEEK_BYTES, Source};
use super::values::{coordinate, generation};
use crate::shared::script::RowPosition;
use crate::shared::{Format, ReadError, Warning, after, head};

/// The longest line that may be a user's name.
pub const MAX_NAME_BYTES: usize = 32;

/// Whether `line` starts with `x =`, or with another field of the header.
pub fn is_header(line: &str) -> bool {
    let starts_with =
        |key| value(unquoted(line), key).is_some_and(|value| !value.starts_with(['[', '(']));
    ["x", "y", "rule"].into_iter().any(starts_with)
}

/// A header that starts in the middle of a line, after some words or a quotation mark.
pub fn header_within(line: &str) -> Option<&str> {
    line.match_indices('x').map(|(at, _)| &line[at..]).find(|rest| {
        let after_width =
            field(rest).filter(|(key, _)| *key == "x").map(|(_, text)| number(text).1);
        after_width.is_some_and(|rest| value(rest.trim_start_matches(is_gap), "y").is_some())
    })
}

/// Rows with no header that start in the middle of a sentence. They may go on in the `next` line.
pub fn cells_within<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let end = line.find('$').or_else(|| line.find("o!")).filter(|_| !cfg!(small_player))?;
    let before = line[..end].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let cells = &line[before.len()..];
    let is_apart = before.ends_with(|c: char| c.is_whitespace() || "([\"'“‘«`*".contains(c))
        || before.ends_with(':') && !before.contains('/');
    // A rule's name would be lost with a header that is not whole, and `boo!` is a word.
    let is_sure = !before.contains('=')
        && cells.contains('o')
        && cells.split('!').next()?.contains(|c: char| c == '$' || c.is_ascii_digit());
    let has_end = cells.contains('!') || is_cells(next);
    // Opening the first of two would lose the second.
    let is_alone =
        cells.split('!').skip(1).all(|later| !later.contains("o$") && !later.contains("$o"));
    (is_apart && is_sure && is_alone && has_end && is_cells(cells)).then_some(cells)
}

/// Whether `line` can only be rows of RLE.
pub fn is_cells(line: &str) -> bool {
    let (cells, has_end) = line.split_once('!').map_or((line, false), |(cells, _)| (cells, true));
    let is_token = |c: char| {
        matches!(c, '0'..='9' | 'b' | 'o' | '.' | '$' | 'A'..='F' | 'O') || c.is_whitespace()
    };
    unquoted(cells).chars().all(is_token)
        && cells.contains(['b', 'o', '$'])
        && (has_end
            || cells.contains(|c: char| c == '$' || c.is_ascii_digit() || c == 'b')
                && cells.contains(['o', '$']))
}

/// Whether `line` is cells beyond doubt. A user's name, such as `bob`, may be spelled like a row.
pub fn is_surely_cells(line: &str) -> bool {
    is_cells(line) && (line.contains(['$', '!']) || line.trim().len() > MAX_NAME_BYTES)
}

/// Whether a header comes before any cells. The text of a forum post may stand above it.
pub async fn has_header(mut source: Source<'_>) -> bool {
    let mut prose = 0;
    while prose < MAX_PROSE_LINES
        && let Some(line) = source.line().await
    {
        let line = head(unquoted(line), PEEK_BYTES);
        if is_header(line) || is_surely_cells(line) {
            return is_header(line);
        }
        prose += usize::from(!line.is_empty() && !line.starts_with('#'));
    }
    false
}

/// A line without its indentation, or the `>` of a quotation in an email.
pub fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || rows::is_filler(c))
}

/// What follows `key =`.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// The key of the `key =` that `text` starts with, and what follows it.
fn field(text: &str) -> Option<(&str, &str)> {
    let key = &text[..head(text, 16).find(|c: char| !c.is_ascii_alphabetic())?];
    Some((key, value(text, key)?)).filter(|_| !key.is_empty())
}

/// The whole number that `text` starts with, if any, and what follows it.
fn number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len()))
}

fn is_gap(character: char) -> bool {
    character == ',' || character == ';' || character.is_whitespace()
}

/// What the lines above the cells say.
#[derive(Default)]
struct Preamble<'a> {
    notes: Notes,
    size: [u64; 2],
    corner: Option<Cell>,
    generation: u128,
    /// The rule from the header, and from a comment line.
    rules: [Option<&'a str>; 2],
}

impl<'a> Preamble<'a> {
    /// Takes in what follows the `#` of a line.
    fn hashed(&mut self, line: &'a str) -> Result<(), ReadError> {
        if let Some(fields) = after(line, "CXRLE") {
            return self.extension(fields);
        }
        let is_number = |word: &&str| word.trim_start_matches(['-', '+']).parse::<u128>().is_ok();
        let words = line.strip_prefix(['P', 'R']).unwrap_or_default().split(is_gap);
        match Vec::from_iter(words.filter(|word| !word.is_empty()).take(3))[..] {
            [x, y] if [x, y].iter().all(is_number) => {
                self.corner = Some(Cell::new(coordinate(x)?, coordinate(y)?));
            }
            _ if let Some(rule) = notes::stated_rule(line) => self.rules[1] = Some(rule),
            _ => self.notes.hashed(line),
        }
        Ok(())
    }

    /// Golly's `#CXRLE Pos=-40,17 Gen=5`.
    fn extension(&mut self, fields: &str) -> Result<(), ReadError> {
        let fields = head(fields, 1000);
        for (at, _) in fields.char_indices() {
            if let Some(position) = value(&fields[at..], "pos") {
                let mut words = position.split([' ', '\t', ',']).filter(|word| !word.is_empty());
                let mut next = || coordinate(words.next().unwrap_or_default());
                self.corner = Some(Cell::new(next()?, next()?));
            } else if let Some(text) = value(&fields[at..], "gen") {
                self.generation = generation(text.split_whitespace().next().unwrap_or_default())?;
            }
        }
        Ok(())
    }

    /// Takes in the header. A paste that lost its line breaks has cells on the same line, and
    /// those are returned.
    fn header(&mut self, mut rest: &'a str) -> Result<Option<&'a str>, ReadError> {
        loop {
            rest = rest.trim_start_matches(is_gap);
            let Some((key, text)) = field(rest) else {
                return Ok(Some(rest).filter(|cells| !cells.is_empty() && !cells.starts_with('#')));
            };
            let digits;
            (digits, rest) = number(text);
            match key.to_ascii_lowercase().as_str() {
                "rule" | "rules" => {
                    let rule;
                    (rule, rest) = text.split_at(rule_length(text));
                    self.rules[0] = Some(rule.trim_end_matches(is_gap));
                }
                // The size is only a hint, so a missing or invalid one is ignored.
                "x" => self.size[0] = digits.parse().unwrap_or(0),
                "y" => self.size[1] = digits.parse().unwrap_or(0),
                "gen" | "generation" => self.generation = generation(digits)?,
                // Some programs add numbers of their own, such as a speed.
                _ if !digits.is_empty() => {}
                _ => return Err(ReadError::unexpected(key, Format::Rle)),
            }
        }
    }

    /// Where the rows start. On a bounded grid, Golly centres the header's box if it fits.
    fn corner(&self, grid: Grid) -> Cell {
        let sides = [grid.width(), grid.height()].map(u64::from);
        let fits = |axis: usize| {
            self.size[axis] > 0 && (sides[axis] == 0 || self.size[axis] <= sides[axis])
        };
        let centred = if grid.is_bounded() && fits(0) && fits(1) { self.size } else { sides };
        let [x, y] = centred.map(|side| -((side / 2) as i64));
        self.corner.unwrap_or(Cell::new(x, y))
    }
}

/// A rule may hold commas and spaces, so it runs up to another field, a comment or cells.
fn rule_length(text: &str) -> usize {
    let is_end = |&at: &usize| {
        let next = head(&text[at..], 64).trim_start_matches(is_gap);
        next.starts_with('#') || field(next).is_some_and(|(key, _)| !matches!(key, "B" | "S"))
    };
    let mut gaps = head(text, 1000).match_indices(is_gap).map(|(at, _)| at);
    let rule = &text[..gaps.find(is_end).unwrap_or(text.len())];
    rule.len() - rows::start_after_rule(rule).map_or(0, str::len)
}

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let mut preamble = Preamble::default();
    let mut awaits_header = has_header(source.clone()).await;
    while let Some(line) = source.line().await {
        let line = unquoted(line);
        let cells = match line.strip_prefix('#') {
            Some(comment) => preamble.hashed(comment).map(|()| None),
            None if is_header(line) => {
                awaits_header = false;
                preamble.header(line)
            }
            None if line.is_empty() => Ok(None),
            None if awaits_header => {
                preamble.notes.comment(line);
                Ok(None)
            }
            None => Ok(Some(line)),
        };
        if let Some(cells) = cells.map_err(|cause| source.error(line, cause))? {
            source.seek(cells);
            break;
        }
    }
    let rule = match preamble.rules.into_iter().flatten().find(|rule| !rule.is_empty()) {
        Some(rule) => source.rule(rule).map_err(|cause| source.error(rule, cause))?,
        None => source.unstated_rule(),
    };
    source.memory = source.memory.less(rule.memory_bytes())?;
    let corner = preamble.corner(rule.grid());
    if source.rest.is_empty() && preamble.size != [0, 0] {
        return Err(ReadError::NoCells);
    }
    let rows = rows::read(&mut source, corner, &rule).await?;

    let is_short = !rows.ended && rows.height < preamble.size[1].into();
    let warnings = Vec::from_iter(is_short.then_some(Warning::NoEnd));
    while let Some(line) = source.line().await {
        match line.trim_start().strip_prefix('#') {
            Some(comment) => preamble.notes.hashed(comment),
            None if line.trim().is_empty() => {}
            None => preamble.notes.comment(line),
        }
    }
    let scene = Scene { rule, generation: preamble.generation, ..Scene::new(rows.pattern) };
    let position = RowPosition { corner: Some(corner), moves_script: preamble.corner.is_none() };
    Ok(Opened { warnings, position, ..Opened::new(scene, Format::Rle).with_notes(preamble.notes) })
}
