//! dbLife: `!` comments, a line such as `2k5h@!` that moves to the corner, and then rows of `.` and
//! `O` in which a number repeats what follows it, the end of a line included.

use vivarium_engine::Scene;

use super::canvas::Canvas;
use super::notes::Notes;
use super::opened::Opened;
use super::source::{MAX_PROSE_LINES, PEEK_BYTES, Source};
use crate::shared::{Format, ReadError, head};

/// Where the editor's keys in such a line lead: `h` left, `j` down, `k` up and `l` right.
fn corner(line: &str) -> Option<[i128; 2]> {
    let mut corner = [0; 2];
    for command in line.trim().strip_suffix("@!")?.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let key = "hlkj".find(command.chars().last()?)?;
        let count = &command[..command.len() - 1];
        let count = if count.is_empty() { 1 } else { i128::from(count.parse::<u32>().ok()?) };
        corner[key / 2] += if key % 2 == 0 { -count } else { count };
    }
    Some(corner)
}

fn is_row(line: &str) -> bool {
    line.trim().bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O' | b'o' | b'*'))
}

/// Plaintext starts with `!` too, but has no corner and no counts.
pub async fn is_dblife(mut source: Source<'_>) -> bool {
    let (has_comments, mut rows) = (source.rest.trim_start().starts_with('!'), 0);
    while rows < MAX_PROSE_LINES
        && let Some(line) = source.line().await.map(|line| head(line.trim(), PEEK_BYTES))
    {
        if line.starts_with('!') || line.is_empty() {
            continue;
        } else if corner(line).is_some() {
            return true;
        } else if !has_comments || !is_row(line) {
            return false;
        } else if line.contains(['2', '3', '4', '5', '6', '7', '8', '9']) && line.contains('O') {
            return true;
        }
        rows += 1;
    }
    false
}

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let (mut notes, mut canvas, mut left) = (Notes::default(), None, 0);
    let (memory, cx) = (source.memory, source.cx);
    let new_canvas = |[x, y]: [i128; 2]| Canvas::new(x, y, memory, cx);
    while let Some(line) = source.line().await.map(str::trim) {
        if let Some(comment) = line.strip_prefix('!') {
            notes.labelled(comment);
        } else if let Some(corner) = corner(line).filter(|_| canvas.is_none()) {
            (canvas, left) = (Some(new_canvas(corner)), corner[0]);
        } else if canvas.is_some() || !line.is_empty() {
            let canvas = canvas.get_or_insert_with(|| new_canvas([0; 2]));
            add_row(line, left, canvas).await.map_err(|cause| source.error(line, cause))?;
        }
    }
    let pattern = canvas.ok_or(ReadError::Empty)?.finish().await?;
    Ok(Opened::new(Scene::new(pattern), Format::DbLife).with_notes(notes))
}

async fn add_row(line: &str, left: i128, canvas: &mut Canvas<'_>) -> Result<(), ReadError> {
    let mut count = 0u64;
    for character in line.chars().filter(|character| !character.is_whitespace()) {
        match character {
            '0'..='9' => {
                count = count.saturating_mul(10).saturating_add(character as u64 - '0' as u64)
            }
            '.' => canvas.skip(std::mem::take(&mut count).max(1)),
            'O' | 'o' | '*' => canvas.fill(std::mem::take(&mut count).max(1))?,
            _ => return Err(ReadError::unexpected(&character.to_string(), Format::DbLife)),
        }
    }
    canvas.skip_rows(count.max(1), left).await
}
