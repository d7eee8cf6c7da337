//! The colours of a layer's states. A script reads back what it set, but the game keeps its theme.

use pyo3::prelude::*;

use crate::golly::board::top_state;
use crate::golly::cell_list::checked_state;
use crate::golly::failure::failure;
use crate::golly::session::session;

const DEAD: [u8; 3] = [48; 3];
const ALIVE: [u8; 3] = [255; 3];
/// The ends of the gradient for states that have no colour of their own.
const RED_TO_YELLOW: [[u8; 3]; 2] = [[255, 0, 0], [255, 255, 0]];

calls!(setcolors, getcolors);

/// Takes `state, red, green, blue` over and over, with -1 for every live state; or the two colours
/// of a gradient; or `[]` for the defaults.
#[pyfunction]
#[pyo3(signature = (numbers, /))]
fn setcolors(numbers: Vec<i64>) -> PyResult<()> {
    let mut session = session()?;
    let rule = session.rule().clone();
    let (top, colours) = (top_state(&rule), &mut session.settings().colours);
    match numbers.len() {
        0 => colours.clear(),
        6 => {
            let ends = [colour(&numbers[..3])?, colour(&numbers[3..])?];
            colours.extend((1..=top).map(|state| (state, blend(ends, state, top))));
        }
        length if length.is_multiple_of(4) => {
            for entry in numbers.chunks(4) {
                let colour = colour(&entry[1..])?;
                match entry[0] {
                    -1 => colours.extend((1..=top).map(|state| (state, colour))),
                    state => colours.extend([(checked_state(state, &rule)?, colour)]),
                }
            }
        }
        _ => return Err(failure("setcolors takes 6 numbers, or a multiple of 4")),
    }
    Ok(())
}

/// `state, red, green, blue` for one state, or for each if given -1.
#[pyfunction]
#[pyo3(signature = (state=-1, /))]
fn getcolors(state: i64) -> PyResult<Vec<u16>> {
    let mut session = session()?;
    let rule = session.rule().clone();
    let (top, colours) = (top_state(&rule), &session.settings().colours);
    let states = match state {
        -1 => 0..=top,
        state => checked_state(state, &rule).map(|state| state..=state)?,
    };
    let entries = states.flat_map(|state| {
        let own = colours.get(&state).copied().or(rule.state_colour(state));
        let [red, green, blue] = own.unwrap_or_else(|| match (state, top) {
            (0, _) => DEAD,
            (_, 1) => ALIVE,
            _ => blend(RED_TO_YELLOW, state, top),
        });
        [state, red, green, blue]
    });
    Ok(entries.map(u16::from).collect())
}

fn colour(numbers: &[i64]) -> PyResult<[u8; 3]> {
    let part = |at: usize| u8::try_from(numbers[at]).map_err(|_| failure("a colour is 0 to 255"));
    Ok([part(0)?, part(1)?, part(2)?])
}

/// The colour of a live state on a gradient from state 1 to state `top`.
fn blend([first, last]: [[u8; 3]; 2], state: u8, top: u8) -> [u8; 3] {
    let share = f32::from(state - 1) / f32::from((top - 1).max(1));
    let part = |at: usize| f32::from(first[at]) * (1.0 - share) + f32::from(last[at]) * share;
    std::array::from_fn(|at| part(at).round() as u8)
}
