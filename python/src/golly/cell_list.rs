//! Golly's lists of cells and its rectangles, to and from Python.

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList};
use vivarium_engine::pattern::Builder;
use vivarium_engine::{Cell, Limit, Memory, Pattern, Rect, Rule};

use super::failure::failure;
use crate::error::limit;

/// What a listed cell takes, here and as Python's integers.
const CELL_BYTES: usize = 128;

/// Cells in a script's own order. They may repeat, and may be in state 0.
#[derive(Default)]
pub struct CellList {
    pub cells: Vec<(Cell, u8)>,
    /// Whether Python sees triples rather than pairs.
    pub has_states: bool,
}

/// `x0, y0, axx, axy, ayx, ayy`.
pub type Affine = [i64; 6];

impl CellList {
    /// A list of even length holds pairs. One of odd length holds triples, and perhaps a final 0.
    pub fn from_python(list: &Bound<PyList>) -> PyResult<Self> {
        let has_states = list.len() % 2 == 1;
        let stride = if has_states { 3 } else { 2 };
        let number = |index| whole::<i64>(&list.get_item(index)?);
        let mut cells = Vec::with_capacity(list.len() / stride);
        for at in (0..list.len() / stride).map(|index| index * stride) {
            let cell = Cell::checked(number(at)?.into(), number(at + 1)?.into()).map_err(limit)?;
            let state = if has_states { number(at + 2)? } else { 1 };
            let unknown = |_| failure(format_args!("no rule has a state {state}"));
            cells.push((cell, u8::try_from(state).map_err(unknown)?));
        }
        Ok(Self { cells, has_states })
    }

    /// The cells of `pattern`, row by row, with their states if `rule` has more than two.
    pub fn from_pattern(pattern: &Pattern, rule: &Rule, memory: Memory) -> PyResult<Self> {
        check_length(pattern.population(), memory)?;
        let has_states = rule.states() > 2;
        let mut cells = Vec::with_capacity(pattern.population() as usize);
        match has_states {
            true => cells.extend(pattern.states()),
            false => cells.extend(pattern.cells().map(|cell| (cell, 1))),
        }
        cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        Ok(Self { cells, has_states })
    }

    pub fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut numbers = Vec::with_capacity(self.cells.len() * 3 + 1);
        for &(Cell { x, y }, state) in &self.cells {
            numbers.push(x);
            numbers.push(y);
            if self.has_states {
                numbers.push(state.into());
            }
        }
        if self.has_states && !numbers.is_empty() && numbers.len().is_multiple_of(2) {
            numbers.push(0);
        }
        PyList::new(py, numbers)
    }

    pub fn to_pattern(&self) -> PyResult<Pattern> {
        pattern_of(self.cells.iter().copied()).map_err(limit)
    }

    pub fn transformed(mut self, affine: Affine) -> PyResult<Self> {
        let [x0, y0, axx, axy, ayx, ayy] = affine.map(i128::from);
        for (cell, _) in &mut self.cells {
            let (x, y) = cell.wide();
            *cell = Cell::checked(x0 + axx * x + axy * y, y0 + ayx * x + ayy * y).map_err(limit)?;
        }
        Ok(self)
    }

    /// Fails unless every cell is on the grid of `rule`, in one of its states.
    pub fn check(&self, rule: &Rule) -> PyResult<()> {
        let (area, states) = (rule.grid().area(), rule.states());
        let misfit = |&&(cell, state): &&(Cell, u8)| !area.contains(cell) || states <= state.into();
        let Some(&(cell, state)) = self.cells.iter().find(misfit) else { return Ok(()) };
        checked_cell(cell.x, cell.y, rule).and(checked_state(state.into(), rule)).map(drop)
    }
}

/// A number in a list. Golly drops a fraction there, and scripts that divide with `/` count on it.
fn whole<'py, T: FromPyObjectOwned<'py>>(number: &Bound<'py, PyAny>) -> PyResult<T> {
    match number.is_instance_of::<PyFloat>() {
        true => number.call_method0("__int__")?.extract().map_err(Into::into),
        false => number.extract().map_err(Into::into),
    }
}

/// The pattern of the cells that are not in state 0.
pub fn pattern_of(cells: impl Iterator<Item = (Cell, u8)>) -> Result<Pattern, Limit> {
    let (mut ones, mut higher) = (Builder::default(), Vec::new());
    for (cell, state) in cells {
        match state {
            0 => {}
            1 => ones.add(cell)?,
            _ => higher.push((cell, state)),
        }
    }
    let ones = ones.finish();
    Ok(if higher.is_empty() { ones } else { ones.union(&Pattern::from_states(higher)?) })
}

/// Fails unless a list of so many cells fits in `memory`.
pub fn check_length(cells: u128, memory: Memory) -> PyResult<()> {
    let bytes = usize::try_from(cells).unwrap_or(usize::MAX).saturating_mul(CELL_BYTES);
    memory.check(bytes).map_err(limit)
}

pub fn checked_cell(x: i64, y: i64, rule: &Rule) -> PyResult<Cell> {
    let cell = Cell::checked(x.into(), y.into()).map_err(limit)?;
    match rule.grid().area().contains(cell) {
        true => Ok(cell),
        false => Err(failure(format_args!("the cell {x}, {y} is outside the grid of {rule}"))),
    }
}

pub fn checked_state(state: i64, rule: &Rule) -> PyResult<u8> {
    let known = u8::try_from(state).ok().filter(|&state| u16::from(state) < rule.states());
    known.ok_or_else(|| failure(format_args!("the rule {rule} has no state {state}")))
}

/// Reads `[x, y, width, height]`, which must be on the grid of `rule`, or `[]`.
pub fn rect_from_python(list: &Bound<PyList>, rule: &Rule) -> PyResult<Option<Rect>> {
    let [x, y, width, height] = match list.len() {
        0 => return Ok(None),
        4 => {
            let number = |index| whole::<i128>(&list.get_item(index)?);
            [number(0)?, number(1)?, number(2)?, number(3)?]
        }
        _ => return Err(failure("a rectangle is [x, y, width, height] or []")),
    };
    if width < 1 || height < 1 {
        return Err(failure("a rectangle's width and height must be at least 1"));
    }
    let first = Cell::checked(x, y).map_err(limit)?;
    let last = Cell::clamped(x.saturating_add(width - 1), y.saturating_add(height - 1));
    checked_rect(Rect::new(first, last), rule).map(Some)
}

pub fn checked_rect(rect: Rect, rule: &Rule) -> PyResult<Rect> {
    match rule.grid().area().intersection(rect) == Some(rect) {
        true => Ok(rect),
        false => Err(failure(format_args!("the rectangle is outside the grid of {rule}"))),
    }
}

pub fn rect_to_python(py: Python, rect: Option<Rect>) -> PyResult<Bound<PyList>> {
    let list = PyList::empty(py);
    if let Some(rect) = rect {
        list.append(rect.top_left().x)?;
        list.append(rect.top_left().y)?;
        list.append(rect.width())?;
        list.append(rect.height())?;
    }
    Ok(list)
}
