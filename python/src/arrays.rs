//! Cells as lists, and as the bytes of NumPy's arrays. `_arrays.py` gives those their shapes.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use vivarium_engine::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node};
use vivarium_engine::{Cell, Pattern, Rect};

use crate::background;
use crate::error::{LimitError, limit};

/// As Python's tuples, this many take about 2.5 GiB.
const MOST_LISTED: u128 = 20_000_000;
const MOST_ARRAY_BYTES: u128 = 1 << 31;
/// Two 64-bit coordinates.
const CELL_BYTES: u128 = 16;

/// The cells and their states, row by row.
pub fn listed(py: Python, pattern: &Pattern) -> PyResult<Vec<(Cell, u8)>> {
    if pattern.population() > MOST_LISTED {
        return Err(LimitError::new_err(format!(
            "{} cells are too many to list: the limit is {MOST_LISTED}, so take a slice",
            pattern.population()
        )));
    }
    let pattern = pattern.clone();
    background::on_cells(py, pattern.population(), move || in_rows(&pattern))
}

fn in_rows(pattern: &Pattern) -> Vec<(Cell, u8)> {
    let mut cells = Vec::from_iter(pattern.states());
    cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
    cells
}

/// An array with a row for each cell.
pub fn coordinates<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PyAny>> {
    check_size(pattern.population().saturating_mul(CELL_BYTES))?;
    let pattern = pattern.clone();
    let bytes = background::on_cells(py, pattern.population(), move || {
        let numbers = in_rows(&pattern).into_iter().flat_map(|(cell, _)| [cell.x, cell.y]);
        Vec::from_iter(numbers.flat_map(i64::to_ne_bytes))
    })?;
    shaped(py, &bytes, "int64", (bytes.len() as u64 / CELL_BYTES as u64, 2))
}

/// An array with the state of each cell of `area`.
pub fn states<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    area: Option<Rect>,
) -> PyResult<Bound<'py, PyAny>> {
    let Some(area) = area else { return shaped(py, &[], "uint8", (0, 0)) };
    check_size(area.area())?;
    let (pattern, corner) = (pattern.clone(), area.top_left());
    let bytes = background::on_cells(py, area.area(), move || {
        let mut bytes = vec![0; area.area() as usize];
        for (Cell { x, y }, state) in pattern.cropped(area).states() {
            bytes[(y.abs_diff(corner.y) * area.width() + x.abs_diff(corner.x)) as usize] = state;
        }
        bytes
    })?;
    shaped(py, &bytes, "uint8", (area.height(), area.width()))
}

/// The pattern of an array of states, whose first cell is at `corner`.
pub fn pattern(array: &Bound<PyAny>, corner: Cell) -> PyResult<Pattern> {
    let flattened = arrays(array.py())?.call_method1("flattened", (array,))?;
    let (bytes, width): (Vec<u8>, usize) = flattened.extract()?;
    background::on_cells(array.py(), bytes.len() as u128, move || {
        let rows = Vec::from_iter(bytes.chunks(width.max(1)));
        let level = width.max(rows.len()).next_power_of_two().ilog2().max(LEAF_LEVEL);
        Pattern::placed(&node(&rows, 0, level), level, corner.wide()).map_err(limit)
    })?
}

/// The square of `level` that starts in column `x` of the first row.
fn node(rows: &[&[u8]], x: usize, level: u32) -> Node {
    if rows.first().is_none_or(|row| x >= row.len()) {
        return Node::Empty;
    } else if level > LEAF_LEVEL {
        let half = 1 << (level - 1);
        let lower = rows.get(half..).unwrap_or_default();
        let quadrants = [(rows, x), (rows, x + half), (lower, x), (lower, x + half)];
        return Node::branch(level, quadrants.map(|(rows, x)| node(rows, x, level - 1)));
    }
    let mut states = [0; LEAF_SIDE * LEAF_SIDE];
    for (to, row) in states.chunks_mut(LEAF_SIDE).zip(rows) {
        let from = &row[x..row.len().min(x + LEAF_SIDE)];
        to[..from.len()].copy_from_slice(from);
    }
    Node::from_states(&states)
}

fn check_size(bytes: u128) -> PyResult<()> {
    if bytes <= MOST_ARRAY_BYTES {
        return Ok(());
    }
    let cause = format!("the array would take {bytes} bytes: the limit is 2 GiB, so take a slice");
    Err(LimitError::new_err(cause))
}

fn shaped<'py>(
    py: Python<'py>,
    bytes: &[u8],
    kind: &str,
    shape: (u64, u64),
) -> PyResult<Bound<'py, PyAny>> {
    arrays(py)?.call_method1("shaped", (PyByteArray::new(py, bytes), kind, shape))
}

fn arrays(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("vivarium_life._arrays")
}
