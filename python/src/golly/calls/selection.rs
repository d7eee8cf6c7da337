//! The selection, and the edits that act on it.

use std::hash::{BuildHasher, RandomState};

use pyo3::prelude::*;
use pyo3::types::PyList;
use vivarium_engine::{Cell, Limit, Pattern, Rect, Transform};

use crate::error::limit;
use crate::golly::board::top_state;
use crate::golly::cell_list::{
    check_length, checked_rect, pattern_of, rect_from_python, rect_to_python,
};
use crate::golly::failure::failure;
use crate::golly::session::{Session, change, session};

calls!(select, getselrect, shrink, clear, randfill, flip, rotate, advance);

/// Selects `[x, y, width, height]`, or nothing if given `[]`.
#[pyfunction]
#[pyo3(signature = (rect, /))]
fn select(rect: &Bound<PyList>) -> PyResult<()> {
    change(|session| {
        session.settings().selection = rect_from_python(rect, session.rule())?;
        Ok(())
    })
}

/// The selection, or `[]`.
#[pyfunction]
fn getselrect(py: Python) -> PyResult<Bound<PyList>> {
    rect_to_python(py, session()?.settings().selection)
}

/// Shrinks the selection to its cells.
#[pyfunction]
#[pyo3(signature = (remove_if_empty=0, /))]
fn shrink(remove_if_empty: i64) -> PyResult<()> {
    change(|session| {
        let area = session.selection()?;
        let bounds = session.board().pattern()?.cropped(area).bounds();
        session.settings().selection = bounds.or((remove_if_empty == 0).then_some(area));
        Ok(())
    })
}

/// Clears inside the selection if given 0, or else outside it.
#[pyfunction]
#[pyo3(signature = (outside, /))]
fn clear(outside: i64) -> PyResult<()> {
    change(|session| {
        let area = session.selection()?;
        session.board().edit(|pattern| side_of(pattern, area, outside != 0))
    })
}

/// The cells inside `area`, or else those outside it.
pub fn side_of(pattern: &Pattern, area: Rect, is_inside: bool) -> Pattern {
    let inside = pattern.cropped(area);
    if is_inside { inside } else { pattern.difference(&inside) }
}

/// Replaces the selection's cells with random ones, in any of the rule's live states.
#[pyfunction]
#[pyo3(signature = (percentage, /))]
fn randfill(percentage: i32) -> PyResult<()> {
    if !(1..=100).contains(&percentage) {
        return Err(failure("the percentage must be from 1 to 100"));
    }
    change(|session| {
        let (area, top, random) =
            (session.selection()?, top_state(session.rule()), RandomState::new());
        let density = f64::from(percentage) / 100.0;
        let mut soup = Pattern::random(area, density, random.hash_one(())).map_err(limit)?;
        if top > 1 {
            check_length(soup.population(), session.memory())?;
            let state = |cell| 1 + (random.hash_one(cell) % u64::from(top)) as u8;
            soup = pattern_of(soup.cells().map(|cell| (cell, state(cell)))).map_err(limit)?;
        }
        session.board().edit(|pattern| side_of(pattern, area, false).union(&soup))
    })
}

/// Flips the selection left to right if given 0, or else top to bottom.
#[pyfunction]
#[pyo3(signature = (direction, /))]
fn flip(direction: i64) -> PyResult<()> {
    change(|session| {
        let area = session.selection()?;
        let transform = if direction == 0 { Transform::FlipX } else { Transform::FlipY };
        move_selection(session, transform, area)
    })
}

/// Turns the selection and its cells clockwise if given 0, or else anticlockwise.
#[pyfunction]
#[pyo3(signature = (direction, /))]
fn rotate(direction: i64) -> PyResult<()> {
    change(|session| {
        let turned = turned(session.selection()?).map_err(limit)?;
        let turned = checked_rect(turned, session.rule())?;
        let transform =
            if direction == 0 { Transform::Clockwise } else { Transform::Anticlockwise };
        move_selection(session, transform, turned)
    })
}

/// `area` with its width and height exchanged, about the same middle cell.
fn turned(area: Rect) -> Result<Rect, Limit> {
    let (x, y) = area.top_left().wide();
    let [across, down] = [area.width(), area.height()].map(|side| i128::from(side) - 1);
    let (left, top) = (x + across / 2 - down / 2, y + down / 2 - across / 2);
    Ok(Rect::new(Cell::checked(left, top)?, Cell::checked(left + down, top + across)?))
}

/// Transforms the selected cells into `target`, which they replace and which becomes the selection.
fn move_selection(session: &mut Session, transform: Transform, target: Rect) -> PyResult<()> {
    let area = session.selection()?;
    let image = Rect::new(transform.apply(area.top_left()), transform.apply(area.bottom_right()));
    let (from, to) = (image.top_left().wide(), target.top_left().wide());
    let mut moved =
        session.board().pattern()?.cropped(area).transformed(transform).map_err(limit)?;
    if let Some((x, y)) = moved.bounds().map(|bounds| bounds.top_left().wide()) {
        let corner = Cell::checked(x - from.0 + to.0, y - from.1 + to.1);
        moved = corner.and_then(|corner| moved.moved_to(corner)).map_err(limit)?;
    }
    session.settings().selection = Some(target);
    session.board().edit(|all| side_of(&side_of(all, area, false), target, false).union(&moved))
}

/// Runs only the cells inside the selection if given 0, or else only those outside it. None cross
/// its edge, and the generation stays.
#[pyfunction]
#[pyo3(signature = (outside, generations, /))]
fn advance(py: Python, outside: i64, generations: i64) -> PyResult<()> {
    if generations < 1 {
        return Ok(());
    }
    change(|session| {
        let (area, is_inside) = (session.selection()?, outside == 0);
        let generation = session.board().generation();
        let mut part = side_of(session.board().pattern()?, area, is_inside);
        for _ in 0..generations {
            py.check_signals()?;
            part = side_of(&session.evolve(py, part, generation, 1)?, area, is_inside);
        }
        session.board().edit(|pattern| side_of(pattern, area, !is_inside).union(&part))
    })
}
