//! Tables of numbers, from spreadsheets and programs: a list of x,y pairs, or a board of 0s and 1s.
//!
//! There is no standard, so the work is split three ways. [`columns`] reads a table whose header
//! names an x and a y. [`rows`] finds rows of values in anything else, from CSV to JSON. And
//! [`Readings`] takes those rows both as a list and as a board, to see which of the two they fit.

mod columns;
mod readings;
mod rows;
mod tokens;

use columns::Columns;
use readings::Readings;
use rows::Extras;
use vivarium_engine::Scene;
use vivarium_engine::message::excerpt;

use super::notes::Notes;
use super::opened::Opened;
use super::source::{MAX_PROSE_LINES, PEEK_BYTES, Source};
use crate::shared::{Format, ReadError, Warning, head};

/// What stands above a table's data.
#[derive(Default)]
struct Preamble<'a> {
    notes: Notes,
    columns: Option<Columns>,
    /// The last line that was taken for a title, if it looks like damaged data.
    doubtful: Option<&'a str>,
}

/// Leaves `source` at the first row of data, if there is one.
async fn preamble<'a>(source: &mut Source<'a>) -> Option<Preamble<'a>> {
    let (mut preamble, mut prose) = (Preamble::default(), 0);
    let mut titles: Vec<&str> = Vec::new();
    while prose < MAX_PROSE_LINES
        && let Some(line) = columns::record(source).await
    {
        let start = head(line, PEEK_BYTES);
        let text = start.trim().trim_end_matches([',', ';', '\t', ' ']);
        let comment = text.strip_prefix('#').filter(|rest| !tokens::is_formula_error(rest));
        if let Some(comment) = comment.or(text.strip_prefix("//")) {
            preamble.columns = Columns::from_header(comment).or(preamble.columns);
            preamble.notes.hashed(comment);
        } else if preamble.columns.as_ref().is_some_and(|columns| columns.fits(start)) {
            source.seek(first_row(&titles, line));
            return Some(preamble);
        } else if let Some(data) = tokens::data_in(start) {
            source.seek(first_row(&titles, data));
            return Some(Preamble { columns: None, ..preamble });
        } else if let Some(columns) = Columns::from_header(start) {
            (preamble.columns, preamble.doubtful) = (Some(columns), None);
            titles.clear();
            prose += 1;
        } else if !text.is_empty() {
            if preamble.columns.is_none() && !text.starts_with("sep=") {
                preamble.notes.comment(text);
            }
            titles.push(start);
            preamble.doubtful = Some(line).filter(|_| tokens::is_like_data(start));
            prose += 1;
        }
    }
    // A header with nothing below it is an empty list.
    let is_all = preamble.columns.is_some() && source.rest.is_empty() && prose == 1;
    is_all.then_some(preamble)
}

/// A damaged row among the `titles` above `data` is read, to be refused as it would be further down.
fn first_row<'a>(titles: &[&'a str], data: &'a str) -> &'a str {
    let is_damaged = |title: &&&str| tokens::is_damaged_row(title, head(data, PEEK_BYTES));
    titles.iter().rev().take_while(is_damaged).last().unwrap_or(&data)
}

pub async fn is_table(mut source: Source<'_>) -> bool {
    preamble(&mut source).await.is_some()
}

/// Reads a table as the `wanted` one of list and board, or else as whichever it fits.
pub async fn read(mut source: Source<'_>, wanted: Option<Format>) -> Result<Opened, ReadError> {
    let preamble = preamble(&mut source).await.ok_or(ReadError::Unrecognised)?;
    let (mut scene, mut notes) = (Scene::default(), preamble.notes);
    let (mut readings, data) = (Readings::new(wanted, source.memory), source.clone());
    let extras = match preamble.columns.filter(|_| wanted != Some(Format::Board)) {
        Some(columns) => {
            columns.read(&mut source, &mut readings).await.map(|()| Extras::default())?
        }
        None => rows::read(&mut source, &mut readings, &mut scene, &mut notes).await?,
    };
    let mut opened = readings.finish(scene, extras.corner, &source).await?.with_notes(notes);
    opened.has_unread_parts = extras.has_unread_parts;
    let Scene { pattern, rule, .. } = &opened.scene;
    if opened.format == Format::Board && pattern.population() == rule.grid().area().area() {
        refuse_blanks(data).await?;
    }
    opened.warnings.extend(preamble.doubtful.and_then(|text| {
        Some(Warning::TakenForTitle { line: source.line_number(text)?, text: excerpt(text.trim()) })
    }));
    Ok(opened)
}

/// Empty fields are passed over as margins. In a table of nothing but 1s, they were the dead cells.
async fn refuse_blanks(mut source: Source<'_>) -> Result<(), ReadError> {
    while let Some(line) = source.line().await {
        let is_bare = line.contains('1') && !line.contains(['[', ']', ':']);
        if is_bare && line.split([',', ';', '\t']).any(|field| field.trim().is_empty()) {
            return Err(source.error(line, ReadError::MissingValue));
        }
    }
    Ok(())
}
