//! Long calls: they let other Python threads run, obey Ctrl+C, and report their progress.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use vivarium_engine::job::{Job, JobContext};
use vivarium_engine::{Budget, Halt, Simulation};

use crate::error::limit;

/// How long work runs between two looks for Ctrl+C.
pub const SLICE: Duration = Duration::from_millis(25);

/// The `progress` argument of a long call.
pub type Progress = Option<Reporter>;

/// What is told the share done, from 0 to 1: `True` for a bar, `False` for nothing, or a function.
pub enum Reporter {
    Silent,
    Bar(Py<PyAny>),
    Function(Py<PyAny>),
}

impl FromPyObject<'_, '_> for Reporter {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        match given.extract() {
            Ok(false) => Ok(Self::Silent),
            Ok(true) => {
                let bar = given.py().import("vivarium_life._progress")?.call_method0("Bar")?;
                Ok(Self::Bar(bar.unbind()))
            }
            Err(_) if given.is_callable() => Ok(Self::Function(given.to_owned().unbind())),
            Err(_) => Err(PyTypeError::new_err("expected True, False or a function")),
        }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if let Self::Bar(bar) = self {
            Python::attach(|py| drop(bar.call_method0(py, "erase")));
        }
    }
}

/// Gives `work` one slice of time.
pub fn slice<T>(work: impl FnOnce(Budget) -> T) -> T {
    let deadline = Instant::now() + SLICE;
    work(Budget::until(&|| Instant::now() >= deadline))
}

/// To be called between slices. It fails on Ctrl+C, and if `progress` raises.
pub fn report(progress: &Progress, done: f32) -> PyResult<()> {
    Python::attach(|py| {
        py.check_signals()?;
        match progress {
            Some(Reporter::Bar(it) | Reporter::Function(it)) => it.call1(py, (done,)).map(drop),
            _ => Ok(()),
        }
    })
}

/// Runs a job to its end, without the GIL.
pub fn finish<T: Send>(
    py: Python,
    progress: &Progress,
    work: impl AsyncFnOnce(&JobContext) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let cx = JobContext::default();
        let mut job = Job::new(cx.clone(), work);
        loop {
            match slice(|budget| job.run(budget)) {
                Some(result) => return Ok(result),
                None => report(progress, cx.progress())?,
            }
        }
    })
}

/// Advances a simulation, without the GIL. However that ends, it is at a whole generation.
pub fn advance(
    py: Python,
    progress: &Progress,
    simulation: &mut Simulation,
    generations: u128,
) -> PyResult<()> {
    py.detach(|| {
        let mut left = generations;
        loop {
            let made = slice(|budget| simulation.advance(left, budget));
            left -= made.generations;
            match made.halt {
                None => return Ok(()),
                Some(Halt::Limit(cause)) => return Err(limit(cause)),
                Some(Halt::OutOfTime) => report(progress, 1.0 - left as f32 / generations as f32)?,
            }
        }
    })
}
