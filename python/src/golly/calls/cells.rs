//! Reading and writing the current layer's cells.

use pyo3::prelude::*;
use pyo3::types::PyList;
use vivarium_engine::{Cell, Scene};

use super::numbers::grouped;
use crate::golly::board::top_state;
use crate::golly::cell_list::{
    CellList, checked_cell, checked_state, rect_from_python, rect_to_python,
};
use crate::golly::failure::failure;
use crate::golly::session::{HOME, change, session};

calls!(new, setcell, getcell, putcells, getcells, getrect, getpop, empty, hash);

/// Empties the layer and goes to generation 0. An empty title keeps the name.
#[pyfunction]
#[pyo3(signature = (title, /))]
fn new(title: String) -> PyResult<()> {
    change(|session| {
        let scene = Scene { rule: session.rule().clone(), ..Scene::default() };
        session.universe().restart(scene);
        session.layer().camera = HOME;
        if !title.is_empty() {
            session.layer().name = title;
        }
        Ok(())
    })
}

/// Sets the state of one cell.
#[pyfunction]
#[pyo3(signature = (x, y, state, /))]
fn setcell(x: i64, y: i64, state: i64) -> PyResult<()> {
    change(|session| {
        let board = session.board();
        board.set_state(checked_cell(x, y, board.rule())?, checked_state(state, board.rule())?)
    })
}

/// The state of one cell.
#[pyfunction]
#[pyo3(signature = (x, y, /))]
fn getcell(x: i64, y: i64) -> PyResult<u8> {
    let mut session = session()?;
    let board = session.board();
    board.state(checked_cell(x, y, board.rule())?)
}

/// Writes the listed cells, and no others. The modes are or, xor, and, copy and not.
#[pyfunction]
#[pyo3(signature = (cells, x0=0, y0=0, axx=1, axy=0, ayx=0, ayy=1, mode="or", /))]
fn putcells(
    cells: &Bound<PyList>,
    x0: i64,
    y0: i64,
    axx: i64,
    axy: i64,
    ayx: i64,
    ayy: i64,
    mode: &str,
) -> PyResult<()> {
    let list = CellList::from_python(cells)?.transformed([x0, y0, axx, axy, ayx, ayy])?;
    change(|session| {
        let board = session.board();
        list.check(board.rule())?;
        let combine: fn(u8, u8, u8) -> u8 = match &*mode.to_ascii_lowercase() {
            "or" | "copy" if !list.has_states => {
                let added = list.to_pattern()?;
                return board.edit(|pattern| pattern.union(&added));
            }
            "or" => |old, listed, _| if listed == 0 { old } else { listed },
            "copy" => |_, listed, _| listed,
            "xor" => |old, listed, top| if old ^ listed > top { old } else { old ^ listed },
            "and" => |old, listed, _| if old == listed { old } else { 0 },
            "not" if list.has_states => |_, listed, top| top - listed,
            "not" => |_, _, _| 0,
            _ => return Err(failure(format_args!("putcells has no mode \"{mode}\""))),
        };
        let top = top_state(board.rule());
        list.cells.iter().try_for_each(|&(cell, listed)| {
            let old = board.state(cell)?;
            board.set_state(cell, combine(old, listed, top))
        })
    })
}

/// The cells in a rectangle, row by row.
#[pyfunction]
#[pyo3(signature = (rect, /))]
fn getcells<'py>(rect: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
    let mut session = session()?;
    let (memory, board) = (session.memory(), session.board());
    let Some(area) = rect_from_python(rect, board.rule())? else {
        return Ok(PyList::empty(rect.py()));
    };
    let inside = board.part(area)?;
    CellList::from_pattern(&inside, board.rule(), memory)?.to_python(rect.py())
}

/// The smallest rectangle around the cells, or `[]`.
#[pyfunction]
fn getrect(py: Python) -> PyResult<Bound<PyList>> {
    let mut session = session()?;
    session.board().check_range()?;
    rect_to_python(py, session.board().bounds())
}

/// The number of cells that are not in state 0, as text.
#[pyfunction]
#[pyo3(signature = (separator=None, /))]
fn getpop(separator: Option<&Bound<PyAny>>) -> PyResult<String> {
    grouped(session()?.board().population(), separator)
}

/// 1 if the layer has no cells, or else 0.
#[pyfunction]
fn empty() -> PyResult<u8> {
    Ok((session()?.board().population() == 0).into())
}

/// A hash of the cells in a rectangle, by their states and their places from its corner.
#[pyfunction]
#[pyo3(signature = (rect, /))]
fn hash(rect: &Bound<PyList>) -> PyResult<i64> {
    const CELLS_BETWEEN_CHECKS: usize = 1 << 18;
    let mut session = session()?;
    let area = rect_from_python(rect, session.rule())?;
    let area = area.ok_or_else(|| failure("hash needs a rectangle that is not empty"))?;
    let (corner, inside) = (area.top_left(), session.board().part(area)?);
    let mut sum = 0_u64;
    for (index, (Cell { x, y }, state)) in inside.states().enumerate() {
        let parts = [x.abs_diff(corner.x), y.abs_diff(corner.y), state.into()];
        sum = sum.wrapping_add(parts.into_iter().fold(0, mix));
        if (index + 1).is_multiple_of(CELLS_BETWEEN_CHECKS) {
            rect.py().check_signals()?;
        }
    }
    Ok(sum as i64)
}

/// A step of SplitMix64.
fn mix(hash: u64, part: u64) -> u64 {
    let hash = (hash ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}
