//! RLE: comment lines, a header such as `x = 3, y = 3, rule = B3/S23`, and run-length coded rows.

pub mod decode;
pub mod encode;

use super::detect::{GLANCE_BYTES, MAX_PROSE_LINES};
use super::notes::{self, Notes};
use super::sink::Sink;
use super::source::{Source, after, coordinate, generation, head};
use super::{Format, Opened, ReadError, Warning, WriteError};
use crate::life::rule::Stated;
use crate::life::{Cell, Grid, Scene};

/// Whether `line` starts with `x =`, or with another field of the header.
pub fn is_header(line: &str) -> bool {
    let starts_with =
        |key| value(unquoted(line), key).is_some_and(|value| !value.starts_with(['[', '(']));
    ["x", "y", "rule"].into_iter().any(starts_with)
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

/// Whether a header comes before any cells. The text of a forum post may stand above it.
pub async fn has_header(mut source: Source<'_>) -> bool {
    let mut prose = 0;
    while prose < MAX_PROSE_LINES
        && let Some(line) = source.line().await
    {
        let line = head(unquoted(line), GLANCE_BYTES);
        if is_header(line) || is_cells(line) {
            return is_header(line);
        }
        prose += usize::from(!line.is_empty() && !line.starts_with('#'));
    }
    false
}

/// A line without its indentation, or the `>` of a quotation in an email.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || decode::is_filler(c))
}

/// What follows `key =`.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after(text, key)?.trim_start().strip_prefix('=')?.trim_start())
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
        let Some((tag @ ('P' | 'R' | 'r'), text)) = line.chars().next().zip(line.get(1..)) else {
            self.notes.hashed(line);
            return Ok(());
        };
        let is_number = |word: &&str| word.trim_start_matches(['-', '+']).parse::<u128>().is_ok();
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.take(3).collect::<Vec<_>>()[..] {
            [x, y] if tag != 'r' && [x, y].iter().all(is_number) => {
                self.corner = Some(Cell::new(coordinate(x)?, coordinate(y)?));
            }
            [_, ..]
                if tag != 'P' && (notes::tagged(line).is_some() || Stated::parse(text).is_ok()) =>
            {
                self.rules[1] = Some(text);
            }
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
            rest = rest.trim_start_matches(|c: char| c == ',' || c == ';' || c.is_whitespace());
            if let Some(rule) = value(rest, "rule") {
                let cells = decode::start_after_rule(rule);
                let rule = &rule[..rule.len() - cells.map_or(0, str::len)];
                self.rules[0] = Some(rule.trim_end().trim_end_matches([',', ';']));
                return Ok(cells);
            }
            let axis = |(axis, key)| Some((axis, value(rest, key)?));
            let Some((axis, text)) = ["x", "y"].into_iter().enumerate().find_map(axis) else {
                return Ok(Some(rest).filter(|cells| !cells.is_empty()));
            };
            let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
            // The size is only a hint, so one that is missing or absurd is no reason to refuse.
            (self.size[axis], rest) = (text[..end].parse().unwrap_or(0), &text[end..]);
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
    let stated = match preamble.rules.into_iter().flatten().find(|rule| !rule.is_empty()) {
        Some(rule) => source.rule(rule).map_err(|cause| source.error(rule, cause))?,
        None => Stated::default(),
    };
    let corner = preamble.corner(stated.rule.grid());
    let rows = decode::rows(&mut source, corner, &stated).await?;

    let mut warnings = Vec::new();
    warnings.extend(rows.has_walls.then_some(Warning::Walls));
    warnings
        .extend((!rows.ended && rows.height < preamble.size[1].into()).then_some(Warning::NoEnd));
    while let Some(line) = source.line().await {
        if is_header(line) {
            warnings.push(Warning::SecondPattern);
            break;
        }
        match line.trim_start().strip_prefix('#') {
            Some(comment) => preamble.notes.hashed(comment),
            None if line.trim().is_empty() => {}
            None => preamble.notes.comment(line),
        }
    }
    let scene = Scene {
        pattern: rows.pattern,
        rule: stated.rule,
        generation: preamble.generation,
        ..preamble.notes.into_scene()
    };
    Ok(Opened { warnings, ..Opened::new(scene, Format::Rle) })
}

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let bounds = scene.pattern.bounds();
    let Cell { x, y } = bounds.map(|bounds| bounds.top_left()).unwrap_or_default();
    // Golly heeds this line only above all other comments.
    if (x, y, scene.generation) != (0, 0, 0) || scene.rule.grid().is_bounded() {
        write!(sink, "#CXRLE Pos={x},{y}");
        if scene.generation > 0 {
            write!(sink, " Gen={}", scene.generation);
        }
        sink.push("\n");
    }
    notes::write(scene, &notes::HASHES, sink);
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    writeln!(sink, "x = {width}, y = {height}, rule = {}", scene.rule);
    encode::rows(&scene.pattern, "\n", sink).await?;
    sink.push("\n");
    sink.warn_if_far(&scene.pattern);
    Ok(())
}
