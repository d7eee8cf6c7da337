//! Rust's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use vivarium_engine::Limit;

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
