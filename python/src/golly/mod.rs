//! `vivarium_life._golly`: the calls of Golly's Python module that work on cells, layers and views.
//!
//! They share one [`session::Session`]. As in Golly, they take no keywords and fail with
//! `RuntimeError`.

/// Defines `register`, which adds these functions to a module.
macro_rules! calls {
    ($($call:ident),+) => {
        pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
            $(module.add_function(wrap_pyfunction!($call, module)?)?;)+
            Ok(())
        }
    };
}

mod algorithm;
mod board;
mod calls;
mod cell_list;
mod failure;
mod game;
mod rle;
mod rule_cache;
mod session;

use pyo3::prelude::*;

const NAME: &str = "vivarium_life._golly";

pub fn register(native: &Bound<PyModule>) -> PyResult<()> {
    let module = PyModule::new(native.py(), NAME)?;
    calls::register(&module)?;
    native.py().import("sys")?.getattr("modules")?.set_item(NAME, module)
}
