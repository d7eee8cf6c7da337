//! Arguments that several calls take: generations, areas, turns, rules and cells.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};
use vivarium_engine::{Cell, Limit, Pattern, Rect, Rule, Transform};
use vivarium_library::parse_rule;

use crate::error::{invalid, limit};

/// `(x, y, width, height)`.
pub type Area = (i64, i64, u64, u64);

/// The names are lifelib's and Golly's.
const TRANSFORMS: [(&str, Transform); 12] = [
    ("identity", Transform::Identity),
    ("rcw", Transform::Clockwise),
    ("rccw", Transform::Anticlockwise),
    ("rot90", Transform::Anticlockwise),
    ("rot180", Transform::HalfTurn),
    ("rot270", Transform::Clockwise),
    ("flip", Transform::HalfTurn),
    ("flip_x", Transform::FlipX),
    ("flip_y", Transform::FlipY),
    ("transpose", Transform::Transpose),
    ("swap_xy", Transform::Transpose),
    ("swap_xy_flip", Transform::AntiTranspose),
];

/// A number of generations to run.
#[derive(Clone, Copy)]
pub struct Generations(pub u128);

impl FromPyObject<'_, '_> for Generations {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(few) = given.extract::<u64>() {
            return Ok(Self(few.into()));
        }
        let whole = given.py().import("operator")?.call_method1("index", (given,))?;
        if whole.lt(0)? {
            return Err(invalid("a pattern cannot run backwards; parent() looks for a past"));
        }
        whole.extract().map(Self).map_err(|_| limit(Limit::Generations))
    }
}

pub fn transform(name: &str) -> PyResult<Transform> {
    let found = TRANSFORMS.iter().find(|(known, _)| *known == name).map(|it| it.1);
    let names = || TRANSFORMS.map(|it| it.0).join(", ");
    found.ok_or_else(|| invalid(format!("{name:?} is not one of {}", names())))
}

/// Life, unless another rule is given.
pub fn rule(text: Option<&str>) -> PyResult<Rule> {
    text.map_or(Ok(Rule::life()), |text| parse_rule(text, &rule_folders()).map_err(invalid))
}

/// Where a rule file is looked for before the player's own: in the working folder.
pub fn rule_folders() -> Vec<PathBuf> {
    vec![".".into()]
}

pub fn cell(x: i128, y: i128) -> PyResult<Cell> {
    Cell::checked(x, y).map_err(limit)
}

pub fn rect([x, y, width, height]: [i64; 4]) -> PyResult<Rect> {
    if width < 1 || height < 1 {
        return Err(invalid("an area's width and height must be at least 1"));
    }
    let last = |first: i64, side: i64| i128::from(first) + i128::from(side) - 1;
    Ok(Rect::new(cell(x.into(), y.into())?, cell(last(x, width), last(y, height))?))
}

pub fn area(rect: Rect) -> Area {
    (rect.top_left().x, rect.top_left().y, rect.width(), rect.height())
}

/// The cells that `[x0:x1, y0:y1]` covers, if any. Either may be one number.
pub fn sliced(across: &Bound<PyAny>, down: &Bound<PyAny>) -> PyResult<Option<Rect>> {
    let ((left, right), (top, bottom)) = (span(across)?, span(down)?);
    let corners = (Cell::clamped(left, top), Cell::clamped(right, bottom));
    Ok((left <= right && top <= bottom).then(|| Rect::new(corners.0, corners.1)))
}

/// The first and the last coordinate.
fn span(index: &Bound<PyAny>) -> PyResult<(i128, i128)> {
    if !index.is_instance_of::<PySlice>() {
        return index.extract().map(|only| (only, only));
    }
    let part = |name| index.getattr(name)?.extract::<Option<i128>>();
    if part("step")?.is_some_and(|step| step != 1) {
        return Err(invalid("a slice of a pattern can have no step"));
    }
    let stop = part("stop")?.unwrap_or(i128::MAX);
    Ok((part("start")?.unwrap_or(i128::MIN), stop.saturating_sub(1)))
}

/// Reads an iterable of `(x, y)`, or a dict from those to states.
pub fn cells(given: &Bound<PyAny>) -> PyResult<Pattern> {
    let states = given.cast::<PyDict>().ok();
    let mut cells = Vec::new();
    for item in given.try_iter()? {
        given.py().check_signals()?;
        let item = item?;
        let [x, y] = item.extract::<[i64; 2]>().map_err(|_| {
            PyTypeError::new_err(format!(
                "{item:?} is not a cell (x, y); from_numpy takes rows of states, and \
                 zip(cells[::2], cells[1::2]) pairs up a flat list"
            ))
        })?;
        let state = states.map_or(Ok(1), |it| it.as_any().get_item(item)?.extract::<i64>())?;
        let state =
            u8::try_from(state).map_err(|_| invalid(format!("no rule has a state {state}")));
        cells.push((cell(x.into(), y.into())?, state?));
    }
    Pattern::from_states(cells).map_err(limit)
}

/// Fails unless every cell is on the grid of `rule`, in one of its states.
pub fn check_fit(cells: &Pattern, rule: &Rule) -> PyResult<()> {
    let (top, grid) = (cells.highest_state(), rule.grid().area());
    if u16::from(top) >= rule.states() {
        Err(invalid(format!("the rule {rule} has no state {top}")))
    } else if cells.bounds().is_some_and(|bounds| grid.union(bounds) != grid) {
        Err(invalid(format!("some cells are outside the grid of {rule}, {:?}", area(grid))))
    } else {
        Ok(())
    }
}
