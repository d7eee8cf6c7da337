//! The class `Pattern`.

use pyo3::prelude::*;
use vivarium_engine::Scene;

/// Cells under a rule, at a generation. It never changes: each method returns another.
#[pyclass(frozen, module = "vivarium_life")]
pub struct Pattern {
    pub scene: Scene,
}

impl From<Scene> for Pattern {
    fn from(scene: Scene) -> Self {
        Self { scene }
    }
}
