//! The functions that Python sees, by subject.

mod cells;
mod clipboard;
mod colours;
mod files;
mod layers;
mod lists;
mod numbers;
mod player;
mod rules;
mod selection;
mod time;
mod view;

use pyo3::prelude::*;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    let subjects = [
        cells::register,
        clipboard::register,
        colours::register,
        files::register,
        layers::register,
        lists::register,
        player::register,
        rules::register,
        selection::register,
        time::register,
        view::register,
    ];
    subjects.iter().try_for_each(|register| register(module))
}
