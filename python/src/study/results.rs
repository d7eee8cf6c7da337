//! Making the dataclasses of `results.py`.

use std::sync::{Arc, LazyLock};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use vivarium_analysis::Identity;
use vivarium_engine::job::finish;
use vivarium_engine::{Rule, Scene};
use vivarium_library::{Folder, Library, Names};

use crate::pattern::Pattern;

pub type Made<'py> = PyResult<Bound<'py, PyAny>>;

/// An instance of a dataclass: `record!(py, Class { field: value })`.
macro_rules! record {
    ($py:expr, $class:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, stringify!($field)), $value)?;)*
        CLASS.import($py, "vivarium_life.results", stringify!($class))?.call((), Some(&fields))
    }};
}
pub(super) use record;

/// The names of objects, with those of the scenes that were saved when one was first needed.
pub static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let library = Library::new(Arc::new(Folder::home()));
    finish(async |cx| library.list(cx).await.unwrap_or_default().names(cx).await)
});

/// What `make` gives for each item. Ctrl+C stops it.
pub fn list<T, U>(
    py: Python,
    items: impl IntoIterator<Item = T>,
    mut make: impl FnMut(T) -> PyResult<U>,
) -> PyResult<Vec<U>> {
    items.into_iter().map(|item| py.check_signals().and_then(|()| make(item))).collect()
}

/// The same, as the tuple that a dataclass holds.
pub fn tuple<'py, T, U: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
    make: impl FnMut(T) -> PyResult<U>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, list(py, items, make)?)
}

pub fn pattern(cells: vivarium_engine::Pattern, rule: &Rule) -> Pattern {
    Scene { rule: rule.clone(), ..Scene::new(cells) }.into()
}

pub fn name(identity: &Identity, rule: &Rule) -> Option<&'static str> {
    NAMES.find(identity, rule).map(|record| record.name)
}

pub fn name_or_code<'a>(identity: &'a Identity, rule: &Rule) -> &'a str {
    name(identity, rule).or(identity.apgcode()).unwrap_or_default()
}

pub fn tally<'py>(py: Python<'py>, identity: &Identity, count: u64, rule: &Rule) -> Made<'py> {
    record!(
        py,
        Tally {
            apgcode: identity.apgcode(),
            name: name(identity, rule),
            kind: identity.kind().name(),
            count: count,
        }
    )
}
