//! `vivarium_life._native`: Vivarium's crates, as Python calls them.

mod arguments;
mod arrays;
mod background;
mod batch;
mod error;
mod files;
mod golly;
mod hashing;
mod parts;
mod pattern;
mod simulation;
mod stepping;
mod study;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<pattern::Pattern>()?;
    module.add_class::<simulation::Simulation>()?;
    module.add_function(wrap_pyfunction!(pattern::read, module)?)?;
    module.add_function(wrap_pyfunction!(batch::advance_many, module)?)?;
    module.add_function(wrap_pyfunction!(batch::apgcode_many, module)?)?;
    error::register(module)?;
    study::register(module)?;
    golly::register(module)
}
