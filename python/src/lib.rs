//! `vivarium_life._native`: Vivarium's crates, as Python calls them.

mod error;
mod golly;
mod pattern;
mod study;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    error::register(module)?;
    module.add_class::<pattern::Pattern>()?;
    study::register(module)?;
    golly::register(module)
}
