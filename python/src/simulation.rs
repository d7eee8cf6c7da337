//! The class `Simulation`.

use std::sync::{Mutex, MutexGuard, TryLockError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use vivarium_engine::{self as engine, EngineKind, Options, Scene};

use crate::arguments::{self, Area, Generations};
use crate::error::{invalid, limit, out_of_step};
use crate::pattern::Pattern;
use crate::waiting::{self, Progress};
use crate::{background, stepping};

/// A pattern in an engine that keeps its caches, for one that is advanced many times.
///
/// `engine` is one of the command line's. `threads` is the most to use, or 0 for one a core.
#[pyclass(frozen, module = "vivarium_life")]
pub struct Simulation(Mutex<Running>);

struct Running {
    start: Scene,
    simulation: engine::Simulation,
}

#[pymethods]
impl Simulation {
    #[new]
    #[pyo3(signature = (pattern, *, engine="auto", threads=0, memory_mib=None))]
    fn new(
        py: Python,
        pattern: &Pattern,
        engine: &str,
        threads: usize,
        memory_mib: Option<u64>,
    ) -> PyResult<Self> {
        let engine = EngineKind::from_name(engine).ok_or_else(|| {
            let names = Vec::from_iter(EngineKind::ALL.iter().map(|it| it.name()));
            invalid(format!("the engine must be one of {}", names.join(", ")))
        })?;
        let memory_mib = memory_mib.unwrap_or(Options::default().memory_mib);
        let (start, options) = (pattern.scene.clone(), Options { engine, threads, memory_mib });
        background::on_cells(py, start.pattern.population(), move || {
            let simulation = engine::Simulation::from_scene(&start, options).map_err(limit)?;
            Ok(Self(Mutex::new(Running { start, simulation })))
        })?
    }

    /// Moves on by so many generations. After Ctrl+C or an error, it is at a whole generation.
    #[pyo3(signature = (generations=Generations(1), *, progress=None))]
    #[pyo3(text_signature = "($self, generations=1, *, progress=None)")]
    fn advance(&self, py: Python, generations: Generations, progress: Progress) -> PyResult<()> {
        waiting::advance(py, &progress, &mut self.running()?.simulation, generations.0)
    }

    /// The cells now. Setting it changes the cells and the rule, and keeps the generation.
    #[getter]
    fn get_pattern(&self, py: Python) -> PyResult<Pattern> {
        let running = &mut *self.running()?;
        Ok(py.detach(move || stepping::now(&running.start, &running.simulation)).into())
    }

    #[setter]
    fn set_pattern(&self, py: Python, pattern: &Pattern) -> PyResult<()> {
        let (simulation, scene) = (&mut self.running()?.simulation, &pattern.scene);
        let generation = simulation.generation();
        if scene.rule.at(generation) != scene.rule.at(scene.generation) {
            return Err(out_of_step(&scene.rule));
        }
        py.detach(|| simulation.restore(&scene.pattern, &scene.rule, generation)).map_err(limit)
    }

    /// The generation now.
    #[getter]
    fn generation(&self) -> PyResult<u128> {
        Ok(self.running()?.simulation.generation())
    }

    /// The number of live cells now.
    #[getter]
    fn population(&self) -> PyResult<u128> {
        Ok(self.running()?.simulation.population())
    }

    /// `(x, y, width, height)` of the cells now, or None if there are none.
    #[getter]
    fn bounding_box(&self) -> PyResult<Option<Area>> {
        Ok(self.running()?.simulation.bounds().map(arguments::area))
    }

    fn __repr__(&self) -> PyResult<String> {
        let simulation = &self.running()?.simulation;
        let (generation, population) = (simulation.generation(), simulation.population());
        Ok(format!("<Simulation: population {population} at generation {generation}>"))
    }
}

impl Simulation {
    /// To wait for another thread with the GIL would deadlock.
    fn running(&self) -> PyResult<MutexGuard<'_, Running>> {
        match self.0.try_lock() {
            Ok(running) => Ok(running),
            Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(PyRuntimeError::new_err("the simulation is still advancing"))
            }
        }
    }
}
