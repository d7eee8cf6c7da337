//! Rust's errors as Python's exceptions.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use vivarium_engine::Limit;
use vivarium_finder::FindError;

create_exception!(
    vivarium_life,
    LimitError,
    PyRuntimeError,
    "The work would pass a limit of memory, coordinates or generations."
);

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("LimitError", module.py().get_type::<LimitError>())
}

/// A `LimitError`.
pub fn limit(limit: Limit) -> PyErr {
    LimitError::new_err(limit.to_string())
}

/// A `ValueError`.
pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// For a B0 or Margolus rule, under which cells mean something else at an odd generation.
pub fn out_of_step(rule: impl Display) -> PyErr {
    invalid(format!("under {rule}, an odd generation does not combine with an even one"))
}

pub fn from_finder(cause: FindError) -> PyErr {
    match cause {
        FindError::Limit { limit: cause } => limit(cause),
        other => invalid(other),
    }
}

/// Gives a `UserWarning` for each, at the caller's line.
pub fn warn(py: Python, warnings: &[impl Display]) -> PyResult<()> {
    warnings.iter().try_for_each(|warning| {
        let text = CString::new(warning.to_string().replace('\0', ""))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 1)
    })
}
