//! The rule, its grid and the algorithm.

use pyo3::prelude::*;

use crate::golly::algorithm::Algorithm;
use crate::golly::failure::failure;
use crate::golly::session::{Session, change, session};

calls!(setrule, getrule, numstates, getwidth, getheight, setalgo, getalgo, numalgos);

/// Sets the rule, which may be the name of a file in `getdir("rules")`.
#[pyfunction]
#[pyo3(signature = (rule, /))]
fn setrule(rule: &str) -> PyResult<()> {
    change(|session| set_rule(session, if rule.is_empty() { "B3/S23" } else { rule }))
}

fn set_rule(session: &mut Session, text: &str) -> PyResult<()> {
    let rule = session.rules.parse(text)?;
    session.settings().suit(&rule);
    session.board().set_rule(rule);
    Ok(())
}

/// The rule, in its one spelling.
#[pyfunction]
fn getrule() -> PyResult<String> {
    Ok(session()?.rule().to_string())
}

/// The number of states that the rule has.
#[pyfunction]
fn numstates() -> PyResult<u16> {
    Ok(session()?.rule().states())
}

/// The grid's width, or 0 if it is endless.
#[pyfunction]
fn getwidth() -> PyResult<u32> {
    Ok(session()?.rule().grid().width())
}

/// The grid's height, or 0 if it is endless.
#[pyfunction]
fn getheight() -> PyResult<u32> {
    Ok(session()?.rule().grid().height())
}

/// Names the algorithm. If Golly's would not run the rule, the rule becomes its default one.
#[pyfunction]
#[pyo3(signature = (name, /))]
fn setalgo(name: &str) -> PyResult<()> {
    let unknown = || failure(format_args!("no algorithm is called \"{name}\""));
    let algorithm = Algorithm::from_name(name).ok_or_else(unknown)?;
    change(|session| {
        if !algorithm.runs(session.rule()) {
            set_rule(session, algorithm.default_rule())?;
        }
        session.settings().set_algorithm(algorithm);
        Ok(())
    })
}

/// The name of the current algorithm, or of the one at `index`.
#[pyfunction]
#[pyo3(signature = (index=None, /))]
fn getalgo(index: Option<i64>) -> PyResult<&'static str> {
    let Some(index) = index else { return Ok(session()?.settings().algorithm.name()) };
    let found = usize::try_from(index).ok().and_then(|index| Algorithm::ALL.get(index));
    Ok(found.ok_or_else(|| failure(format_args!("there is no algorithm {index}")))?.name())
}

/// The number of algorithms.
#[pyfunction]
fn numalgos() -> usize {
    Algorithm::ALL.len()
}
