//! The exception of a call that fails.

use std::fmt::Display;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// A `RuntimeError`.
pub fn failure(cause: impl Display) -> PyErr {
    PyRuntimeError::new_err(cause.to_string())
}
