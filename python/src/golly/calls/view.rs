//! The view. With no window it is kept all the same, so that a script reads what it set.

use pyo3::prelude::*;
use pyo3::types::PyList;
use vivarium_engine::{Camera, Cell, Rect};

use super::numbers::{grouped, magnitude};
use crate::golly::cell_list::rect_from_python;
use crate::golly::failure::failure;
use crate::golly::session::{HOME, change, session};

/// A cell is 2 to the power of the magnification pixels wide.
const MAGNIFICATIONS: (i32, i32) = (-60, 5);
/// The share of the view that a fitted rectangle fills.
const FILL: f64 = 0.85;

calls!(setpos, getpos, setmag, getmag, fit, fitsel, visrect, getview, update, autoupdate);

/// Puts a cell in the middle of the view. Its coordinates are text.
#[pyfunction]
#[pyo3(signature = (x, y, /))]
fn setpos(x: &str, y: &str) -> PyResult<()> {
    let signed = |text: &str| {
        let size = magnitude(text)?.try_into().unwrap_or(i128::MAX);
        PyResult::Ok(if text.trim_start().starts_with('-') { -size } else { size })
    };
    let Cell { x, y } = Cell::clamped(signed(x)?, signed(y)?);
    change(|session| {
        let camera = &mut session.layer().camera;
        (camera.x, camera.y) = (x, y);
        Ok(())
    })
}

/// The coordinates of the cell in the middle of the view, as text.
#[pyfunction]
#[pyo3(signature = (separator=None, /))]
fn getpos(separator: Option<&Bound<PyAny>>) -> PyResult<(String, String)> {
    let Camera { x, y, .. } = session()?.layer().camera;
    Ok((grouped(x, separator)?, grouped(y, separator)?))
}

/// Makes a cell `2 ** magnification` pixels wide, up to 32.
#[pyfunction]
#[pyo3(signature = (magnification, /))]
fn setmag(magnification: i32) -> PyResult<()> {
    change(|session| {
        session.layer().camera.zoom = zoom_at(magnification);
        Ok(())
    })
}

/// The magnification, rounded down.
#[pyfunction]
fn getmag() -> PyResult<i32> {
    Ok(session()?.layer().camera.zoom.log2().floor() as i32)
}

/// Fits the cells in the view.
#[pyfunction]
fn fit() -> PyResult<()> {
    change(|session| {
        let bounds = session.board().bounds();
        session.layer().camera = bounds.map_or(HOME, |bounds| around(bounds, session.viewport));
        Ok(())
    })
}

/// Fits the selection in the view.
#[pyfunction]
fn fitsel() -> PyResult<()> {
    change(|session| {
        session.layer().camera = around(session.selection()?, session.viewport);
        Ok(())
    })
}

/// 1 if all of a rectangle is in view, or else 0.
#[pyfunction]
#[pyo3(signature = (rect, /))]
fn visrect(rect: &Bound<PyList>) -> PyResult<u8> {
    let mut session = session()?;
    let area = rect_from_python(rect, session.rule())?;
    let area = area.ok_or_else(|| failure("visrect needs a rectangle that is not empty"))?;
    let (Camera { x, y, zoom }, (width, height)) = (session.layer().camera, session.viewport);
    let is_near = |a: i64, b, pixels| (a.abs_diff(b) as f64 + 0.5) * zoom <= pixels / 2.0;
    let is_in_view = |cell: Cell| is_near(cell.x, x, width) && is_near(cell.y, y, height);
    Ok((is_in_view(area.top_left()) && is_in_view(area.bottom_right())).into())
}

/// The view's width and height, in pixels. Every layer's is the same.
#[pyfunction]
#[pyo3(signature = (_index=-1, /))]
fn getview(_index: i64) -> PyResult<(u32, u32)> {
    let (width, height) = session()?.viewport;
    Ok((width as u32, height as u32))
}

/// Has the game show the layers as they are now.
#[pyfunction]
fn update() -> PyResult<()> {
    session().map(|mut session| session.publish())
}

/// Sets whether each change is shown as it is made.
#[pyfunction]
#[pyo3(signature = (on, /))]
fn autoupdate(on: i64) -> PyResult<()> {
    session().map(|mut session| session.is_autoupdating = on != 0)
}

/// The view that shows all of `area`, with a margin.
pub fn around(area: Rect, (width, height): (f64, f64)) -> Camera {
    let zoom = FILL * f64::min(width / area.width() as f64, height / area.height() as f64);
    let Cell { x, y } = area.centre();
    Camera::new(x, y, zoom.clamp(zoom_at(i32::MIN), zoom_at(i32::MAX)))
}

fn zoom_at(magnification: i32) -> f64 {
    2_f64.powi(magnification.clamp(MAGNIFICATIONS.0, MAGNIFICATIONS.1))
}
