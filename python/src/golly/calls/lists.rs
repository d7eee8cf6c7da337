//! Calls on lists of cells, which leave the layers alone.

use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::golly::cell_list::CellList;
use crate::golly::failure::failure;
use crate::golly::rle;
use crate::golly::session::session;

calls!(parse, transform, join, evolve);

/// The cells of RLE with no header, or of a picture in `.` and `*`, placed as by `transform`.
#[pyfunction]
#[pyo3(signature = (text, x0=0, y0=0, axx=1, axy=0, ayx=0, ayy=1, /))]
fn parse<'py>(
    py: Python<'py>,
    text: &str,
    x0: i64,
    y0: i64,
    axx: i64,
    axy: i64,
    ayx: i64,
    ayy: i64,
) -> PyResult<Bound<'py, PyList>> {
    let memory = session()?.memory();
    rle::parse(text, memory)?.transformed([x0, y0, axx, axy, ayx, ayy])?.to_python(py)
}

/// Moves each cell to `x0 + axx*x + axy*y`, `y0 + ayx*x + ayy*y`.
#[pyfunction]
#[pyo3(signature = (cells, x0, y0, axx=1, axy=0, ayx=0, ayy=1, /))]
fn transform<'py>(
    cells: &Bound<'py, PyList>,
    x0: i64,
    y0: i64,
    axx: i64,
    axy: i64,
    ayx: i64,
    ayy: i64,
) -> PyResult<Bound<'py, PyList>> {
    CellList::from_python(cells)?.transformed([x0, y0, axx, axy, ayx, ayy])?.to_python(cells.py())
}

/// One list after another, with states if either has them.
#[pyfunction]
#[pyo3(signature = (first, second, /))]
fn join<'py>(first: &Bound<'py, PyList>, second: &Bound<PyList>) -> PyResult<Bound<'py, PyList>> {
    let (mut joined, second) = (CellList::from_python(first)?, CellList::from_python(second)?);
    joined.cells.extend(second.cells);
    joined.has_states |= second.has_states;
    joined.to_python(first.py())
}

/// What the cells become under the current rule.
#[pyfunction]
#[pyo3(signature = (cells, generations, /))]
fn evolve<'py>(cells: &Bound<'py, PyList>, generations: i128) -> PyResult<Bound<'py, PyList>> {
    let generations = u128::try_from(generations);
    let generations = generations.map_err(|_| failure("cells cannot evolve backwards"))?;
    let (py, list) = (cells.py(), CellList::from_python(cells)?);
    let mut session = session()?;
    list.check(session.rule())?;
    let (later, memory) =
        (session.evolve(py, list.to_pattern()?, 0, generations)?, session.memory());
    CellList::from_pattern(&later, session.rule(), memory)?.to_python(py)
}
