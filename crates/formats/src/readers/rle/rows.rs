//! Reading RLE's rows: `b` is a dead cell, `o` a live one, `$` ends a row and `!` the pattern, and
//! a number repeats what follows it.
//!
//! In a soup, whether the next byte is a digit, `b` or `o` is unpredictable, and branching on it
//! spends most of the time on mispredictions. So [`short_runs`] handles those bytes without a
//! branch, with masks from a table, and everything rarer takes the general path.

use vivarium_engine::{Cell, Pattern, Rule};

use crate::readers::canvas::Canvas;
use crate::readers::encoding::is_invisible;
use crate::readers::source::{SLICE_BYTES, Source};
use crate::readers::state_canvas::StateCanvas;
use crate::readers::values;
use crate::shared::{Format, ReadError, head};

pub struct Decoded {
    pub pattern: Pattern,
    /// The number of rows, up to the last that was begun.
    pub height: i128,
    /// Whether there was a final `!`.
    pub ended: bool,
}

/// Reads rows whose first cell is at `corner`, and leaves `source` after the `!`.
pub async fn read(
    source: &mut Source<'_>,
    corner: Cell,
    rule: &Rule,
) -> Result<Decoded, ReadError> {
    let (left, top) = corner.wide();
    let mut canvas = StateCanvas::new(left, top, rule, source.memory, source.cx);
    let (mut count, mut ended) = (0, false);
    let is_capitalised = rule.states() == 2 && is_capitalised(source.rest);
    while !ended {
        source.yield_if_due().await;
        let slice = head(source.rest, 8 * SLICE_BYTES);
        let taken = short_runs(slice.as_bytes(), &mut count, &mut canvas.cells);
        let here = &source.rest[taken.map_err(|cause| source.error(slice, cause))?..];
        let mut characters = here.chars();
        let Some(character) = characters.next() else {
            source.rest = here;
            break;
        };
        source.rest = characters.as_str();
        let character = if is_capitalised { character.to_ascii_lowercase() } else { character };
        let step = match character {
            '0'..='9' => {
                count = count.saturating_mul(10).saturating_add(character as u64 - '0' as u64);
                Ok(())
            }
            '$' => canvas.cells.skip_rows(take_length(&mut count), left).await,
            '!' => {
                ended = true;
                Ok(())
            }
            '#' => {
                source.line().await;
                Ok(())
            }
            _ if character == '>' || is_filler(character) => Ok(()),
            _ => match state(character, &mut source.rest).map(|state| values::state(state, rule)) {
                Some(Ok(state)) => canvas.run(state, take_length(&mut count)).await,
                Some(Err(error)) => Err(error),
                None => Err(ReadError::unexpected(&here[..character.len_utf8()], Format::Rle)),
            },
        };
        step.map_err(|cause| source.error(here, cause))?;
    }
    if count > 0 && !ended {
        return Err(ReadError::CutOff);
    }
    let height = canvas.cells.place().1 - top + 1;
    Ok(Decoded { pattern: canvas.finish().await?, height, ended })
}

/// Whether the rows are in `B` and `O`, which otherwise stand for states 2 and 15.
fn is_capitalised(text: &str) -> bool {
    let rows = head(text, 1000).split('!').next().unwrap_or_default();
    rows.contains('O') && rows.chars().all(|c| !c.is_alphabetic() || c == 'B' || c == 'O')
}

fn take_length(count: &mut u64) -> u64 {
    std::mem::take(count).max(1)
}

pub fn is_filler(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// The state that starts with `first`. States from 25 up take a second letter from `rest`.
fn state(first: char, rest: &mut &str) -> Option<u32> {
    let letter = |letter: char| letter as u32 - 'A' as u32 + 1;
    match (first, rest.chars().next()) {
        ('b' | '.', _) => Some(0),
        ('p'..='y', Some(second @ 'A'..='X')) => {
            *rest = &rest[1..];
            Some(24 * (first as u32 - 'o' as u32) + letter(second))
        }
        ('o'..='z' | '*', _) => Some(1),
        ('A'..='X', _) => Some(letter(first)),
        _ => None,
    }
}

/// What a common byte does. Each field is a number to multiply, add or mask by.
#[derive(Clone, Copy)]
struct Effect {
    count_scale: u8,
    count_digit: u8,
    length_mask: u8,
    live_mask: i8,
}

const EFFECTS: [Option<Effect>; 256] = {
    let space = Effect { count_scale: 1, count_digit: 0, length_mask: 0, live_mask: 0 };
    let dead = Effect { count_scale: 0, length_mask: !0, ..space };
    let (mut effects, mut byte) = ([None; 256], 0u8);
    while byte < 128 {
        effects[byte as usize] = match byte {
            b'0'..=b'9' => Some(Effect { count_scale: 10, count_digit: byte - b'0', ..space }),
            b'b' | b'.' => Some(dead),
            b'o' | b'A' => Some(Effect { live_mask: !0, ..dead }),
            b' ' | b'\t' | b'\r' | b'\n' => Some(space),
            _ => None,
        };
        byte += 1;
    }
    effects
};

/// Paints runs of up to 32 cells until something else comes, and says how many bytes that took.
fn short_runs(text: &[u8], pending: &mut u64, canvas: &mut Canvas) -> Result<usize, ReadError> {
    let (mut count, mut bits, mut filled, mut taken) = (*pending, 0u64, 0, 0);
    while let Some(effect) = text.get(taken).and_then(|&byte| EFFECTS[usize::from(byte)])
        && count <= 32
    {
        let length = count.max(1) & u64::from(effect.length_mask);
        bits |= (((1 << length) - 1) & i64::from(effect.live_mask) as u64) << filled;
        filled += length;
        count = count * u64::from(effect.count_scale) + u64::from(effect.count_digit);
        taken += 1;
        if filled >= 32 {
            canvas.push(bits as u32, 32)?;
            (bits, filled) = (bits >> 32, filled - 32);
        }
    }
    *pending = count;
    canvas.push(bits as u32, filled as u32)?;
    Ok(taken)
}

/// The cells that follow a rule on the same line, if there are any.
pub fn start_after_rule(line: &str) -> Option<&str> {
    let marker = head(line, 4096).find(['$', '!'])?;
    let starts = head(&line[..marker], 200).match_indices([' ', '\t']).map(|(at, _)| at);
    let is_cells = |at: usize| {
        line[at..marker].chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '.' | 'A'..='F' | ' '))
    };
    starts
        .filter(|&at| is_cells(at))
        .find(|&at| line[..at].parse::<Rule>().is_ok())
        .map(|at| &line[at..])
}
