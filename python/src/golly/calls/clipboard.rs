//! The clipboard: the player's in the game, and otherwise the script's own.

use pyo3::prelude::*;
use pyo3::types::PyList;
use vivarium_engine::{Cell, Pattern, Rect};
use vivarium_runtime::script::{Prompt, Request};

use super::files::{at_origin, read_scene};
use super::selection::side_of;
use crate::error::limit;
use crate::golly::board::{fitted, top_state};
use crate::golly::cell_list::CellList;
use crate::golly::failure::failure;
use crate::golly::rle;
use crate::golly::session::{Session, change, session};

calls!(setclipstr, getclipstr, copy, cut, paste, getclip);

/// The cells on the clipboard, in a rectangle whose corner is at 0, 0.
struct Clip {
    list: CellList,
    width: u64,
    height: u64,
}

/// Puts text on the clipboard.
#[pyfunction]
#[pyo3(signature = (text, /))]
fn setclipstr(text: String) -> PyResult<()> {
    session().map(|mut session| write_text(&mut session, text))
}

/// The text on the clipboard.
#[pyfunction]
fn getclipstr(py: Python) -> PyResult<String> {
    read_text(py, &mut *session()?)
}

/// Copies the selection as RLE, with its margins.
#[pyfunction]
fn copy() -> PyResult<()> {
    copy_selection(&mut *session()?).map(drop)
}

/// Copies the selection and clears it.
#[pyfunction]
fn cut() -> PyResult<()> {
    change(|session| {
        let area = copy_selection(session)?;
        session.board().edit(|pattern| side_of(pattern, area, false))
    })
}

/// Pastes the clipboard's rectangle with its corner at `x, y`. The modes are or, xor, and and copy.
#[pyfunction]
#[pyo3(signature = (x, y, mode, /))]
fn paste(py: Python, x: i64, y: i64, mode: &str) -> PyResult<()> {
    let combine: fn(&Pattern, &Pattern, u8) -> Pattern = match &*mode.to_ascii_lowercase() {
        "or" => |old, new, _| old.union(new),
        "copy" => |_, new, _| new.clone(),
        "and" => |old, new, _| old.difference(&old.symmetric_difference(new)),
        "xor" => |old, new, top| {
            let mixed = old.symmetric_difference(new);
            let too_high = mixed.map_states(|state| u8::from(state > top));
            mixed.difference(&too_high).union(&old.intersection(&too_high))
        },
        _ => return Err(failure(format_args!("paste has no mode \"{mode}\""))),
    };
    change(|session| {
        let Clip { list, width, height } = read_clip(py, session)?;
        let end = |start, side: u64| i128::from(start) + i128::from(side.max(1)) - 1;
        let area = Rect::new((x, y), Cell::clamped(end(x, width), end(y, height)));
        let new = fitted(&list.transformed([x, y, 1, 0, 0, 1])?.to_pattern()?, session.rule());
        let top = top_state(session.rule());
        let pasted = |old: &Pattern| combine(&old.cropped(area), &new, top);
        session.board().edit(|old| side_of(old, area, false).union(&pasted(old)))
    })
}

/// The width and height of the clipboard's rectangle, and then its cells.
#[pyfunction]
fn getclip(py: Python) -> PyResult<Bound<PyList>> {
    let Clip { list, width, height } = read_clip(py, &mut *session()?)?;
    let numbers = list.to_python(py)?;
    numbers.insert(0, height)?;
    numbers.insert(0, width)?;
    Ok(numbers)
}

fn write_text(session: &mut Session, text: String) {
    if let Some(game) = &session.game {
        game.link.request(Request::Copy(text.clone()));
    }
    session.clipboard = text;
}

fn read_text(py: Python, session: &mut Session) -> PyResult<String> {
    let answer = session.game.as_mut().map(|game| game.ask(py, Prompt::Clipboard)).transpose()?;
    Ok(answer.flatten().unwrap_or_else(|| session.clipboard.clone()))
}

fn copy_selection(session: &mut Session) -> PyResult<Rect> {
    let (area, memory) = (session.selection()?, session.memory());
    let (Cell { x, y }, board) = (area.top_left(), session.board());
    let inside = board.pattern()?.cropped(area).translated(-x, -y).map_err(limit)?;
    let list = CellList::from_pattern(&inside, board.rule(), memory)?;
    let text = rle::write(&list, (area.width(), area.height()), board.rule());
    write_text(session, text);
    Ok(area)
}

fn read_clip(py: Python, session: &mut Session) -> PyResult<Clip> {
    let (text, memory) = (read_text(py, session)?, session.memory());
    if text.trim().is_empty() {
        return Err(failure("the clipboard is empty"));
    }
    let (list, (width, height)) = match rle::split_header(&text) {
        Some((size, rows)) => (rle::parse(rows, memory)?, size),
        None => {
            let scene = read_scene(py, text.as_bytes(), &session.rules.folders, memory)?;
            (at_origin(&scene, memory)?, (0, 0))
        }
    };
    let cells = list.cells.iter().map(|(cell, _)| (cell.x as u64 + 1, cell.y as u64 + 1));
    let (width, height) = cells.fold((width, height), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    Ok(Clip { list, width, height })
}
