//! Running, the size of a step, the generation, and going back to the start.

use pyo3::prelude::*;
use vivarium_engine::Limit;

use super::numbers::{grouped, magnitude};
use crate::error::limit;
use crate::golly::session::{Origin, Session, change, session};

const MAX_BASE: i64 = 2_000_000_000;

calls!(run, step, setstep, getstep, setbase, getbase, setgen, getgen, reset);

/// Runs so many generations. An empty layer does not age.
#[pyfunction]
#[pyo3(signature = (generations, /))]
fn run(py: Python, generations: i128) -> PyResult<()> {
    change(|session| run_layer(py, session, generations.try_into().unwrap_or(0)))
}

/// Runs `getbase() ** getstep()` generations, or one if the exponent is negative.
#[pyfunction]
fn step(py: Python) -> PyResult<()> {
    change(|session| {
        let settings = session.settings();
        let size = u128::from(settings.base).checked_pow(settings.exponent.max(0) as u32);
        run_layer(py, session, size.ok_or_else(|| limit(Limit::Generations))?)
    })
}

fn run_layer(py: Python, session: &mut Session, generations: u128) -> PyResult<()> {
    if generations == 0 || session.board().is_idle() {
        return Ok(());
    }
    if session.board().generation() == session.universe().first_generation {
        let (scene, settings) = (session.board().scene().clone(), session.settings().clone());
        let (name, camera) = (session.layer().name.clone(), session.layer().camera);
        session.universe().origin = Some(Origin { scene, settings, name, camera });
    }
    let options = session.options.clone();
    session.board().run(py, generations, &options)
}

/// Sets the exponent of the step.
#[pyfunction]
#[pyo3(signature = (exponent, /))]
fn setstep(exponent: i32) -> PyResult<()> {
    session().map(|mut session| session.settings().exponent = exponent)
}

/// The exponent of the step.
#[pyfunction]
fn getstep() -> PyResult<i32> {
    Ok(session()?.settings().exponent)
}

/// Sets the base of the step, from 2 to 2,000,000,000.
#[pyfunction]
#[pyo3(signature = (base, /))]
fn setbase(base: i64) -> PyResult<()> {
    session().map(|mut session| session.settings().base = base.clamp(2, MAX_BASE) as u32)
}

/// The base of the step.
#[pyfunction]
fn getbase() -> PyResult<u32> {
    Ok(session()?.settings().base)
}

/// Sets the generation from text. A leading `+` or `-` counts from the current one.
#[pyfunction]
#[pyo3(signature = (text, /))]
fn setgen(text: &str) -> PyResult<()> {
    let number = magnitude(text)?;
    change(|session| {
        let universe = session.universe();
        let old = universe.board.generation();
        let new = match text.trim_start().chars().next() {
            Some('+') => old.checked_add(number).ok_or_else(|| limit(Limit::Generations))?,
            Some('-') => old.saturating_sub(number),
            _ => number,
        };
        if old == universe.first_generation || new <= universe.first_generation {
            (universe.first_generation, universe.origin) = (new, None);
        }
        universe.board.set_generation(new);
        Ok(())
    })
}

/// The generation, as text.
#[pyfunction]
#[pyo3(signature = (separator=None, /))]
fn getgen(separator: Option<&Bound<PyAny>>) -> PyResult<String> {
    grouped(session()?.board().generation(), separator)
}

/// Goes back to the layer as it was when it left its starting generation.
#[pyfunction]
fn reset() -> PyResult<()> {
    change(|session| {
        let universe = session.universe();
        if universe.board.generation() != universe.first_generation
            && let Some(Origin { scene, settings, name, camera }) = universe.origin.take()
        {
            universe.board.replace(scene);
            universe.settings = settings;
            let layer = session.layer();
            (layer.name, layer.camera) = (name, camera);
        }
        Ok(())
    })
}
