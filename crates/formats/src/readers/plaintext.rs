//! Patterns drawn in characters: plaintext, and Life 1.05, which places several such blocks.

use vivarium_engine::{Cell, Rule, Scene};

use super::notes::{self, Notes};
use super::opened::Opened;
use super::scatter::Scatter;
use super::source::{SLICE_BYTES, Source};
use super::values::pair;
use crate::shared::{Format, ReadError, after};

const LIVE: [char; 9] = ['O', 'o', '*', 'X', 'x', '@', '█', '■', '●'];
/// Word processors turn three dots into one character.
const DEAD: [char; 4] = ['.', '·', '□', '…'];

pub fn is_row(line: &str) -> bool {
    line.chars().all(|c| LIVE.contains(&c) || DEAD.contains(&c) || c.is_whitespace())
}

/// Whether `line` is a row with both live and dead cells, which a ruled line is not.
pub fn is_mixed_row(line: &str) -> bool {
    is_row(line) && line.contains(LIVE) && line.contains(DEAD)
}

/// Whether the whole text is drawn in `.` and `#`, which otherwise starts a comment.
pub async fn is_in_hashes(mut source: Source<'_>) -> bool {
    let mut has_dots = false;
    while let Some(line) = source.line().await {
        if !line.trim().bytes().all(|byte| byte == b'.' || byte == b'#') {
            return false;
        }
        has_dots |= line.contains('.');
    }
    has_dots
}

/// Whether `line` is Life 1.05's `#P`.
pub fn is_block_start(line: &str) -> bool {
    after(line, "#P").is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

/// What the `#` lines of Life 1.05 and 1.06 say.
#[derive(Default)]
pub struct Heading {
    pub notes: Notes,
    pub rule: Rule,
}

impl Heading {
    /// Takes in what follows the `#` of a line.
    pub fn add(&mut self, line: &str, source: &Source) -> Result<(), ReadError> {
        match notes::tagged(line) {
            _ if after(line.trim_start(), "life")
                .is_some_and(|rest| rest.trim().starts_with("1.0")) => {}
            _ if let Some(rule) = notes::stated_rule(line) => self.rule = source.rule(rule)?,
            Some(('N', name)) if name.trim().is_empty() => self.rule = source.rule("Life")?,
            Some(('D', text)) => {
                // One space goes with the marker, and `labelled` takes it from a mere comment.
                let label = text.strip_prefix(' ').filter(|label| !label.starts_with(' '));
                self.notes.labelled(label.unwrap_or(text));
            }
            _ => self.notes.hashed(line),
        }
        Ok(())
    }
}

pub async fn read(mut source: Source<'_>, format: Format) -> Result<Opened, ReadError> {
    let in_hashes = is_in_hashes(source.clone()).await;
    let spaces_are_cells = !in_hashes && !has_dead_cells(source.clone()).await;
    let (mut heading, mut cells) = (Heading::default(), Scatter::new(source.memory));
    let (mut corner, mut begun) = (Cell::default(), false);
    while let Some(line) = source.line().await {
        let text = line.trim();
        let step = if let Some(comment) = text.strip_prefix('!') {
            heading.notes.labelled(comment);
            Ok(())
        } else if is_block_start(text) {
            pair(&text[2..], |c| c == ',').map(|cell| corner = cell.unwrap_or(corner))
        } else if let Some(comment) = text.strip_prefix('#').filter(|_| !in_hashes) {
            heading.add(comment, &source)
        } else if text.is_empty() && !(begun && format == Format::Plaintext) {
            Ok(())
        } else {
            let row = Row { start: corner, spaces_are_cells, in_hashes, format };
            (corner.y, begun) = (corner.y.saturating_add(1), true);
            row.add(line, &mut cells, &source).await
        };
        step.map_err(|cause| source.error(line, cause))?;
    }
    let pattern = cells.finish(source.cx).await?;
    let scene = Scene { rule: heading.rule, ..Scene::new(pattern) };
    Ok(Opened::new(scene, format).with_notes(heading.notes))
}

/// Where dots stand for dead cells, spaces are only indentation.
async fn has_dead_cells(mut source: Source<'_>) -> bool {
    while let Some(line) = source.line().await {
        if !line.trim_start().starts_with(['#', '!']) && line.contains(DEAD) {
            return true;
        }
    }
    false
}

struct Row {
    start: Cell,
    spaces_are_cells: bool,
    in_hashes: bool,
    format: Format,
}

impl Row {
    async fn add(
        self,
        line: &str,
        cells: &mut Scatter,
        source: &Source<'_>,
    ) -> Result<(), ReadError> {
        let Cell { mut x, y } = self.start;
        for (index, character) in line.chars().enumerate() {
            let width = match character {
                '…' => 3,
                _ if DEAD.contains(&character) => 1,
                _ if LIVE.contains(&character) || (self.in_hashes && character == '#') => {
                    cells.add(Cell::new(x, y)).map(|()| 1)?
                }
                _ if character.is_whitespace() => i64::from(self.spaces_are_cells),
                _ => return Err(ReadError::unexpected(&character.to_string(), self.format)),
            };
            x = x.saturating_add(width);
            if index % SLICE_BYTES == SLICE_BYTES - 1 {
                source.cx.yield_now().await;
            }
        }
        Ok(())
    }
}
