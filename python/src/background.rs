//! Long work on another thread, while Python's own looks for Ctrl+C and reports progress.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use vivarium_engine::job::Job;
use vivarium_engine::{Budget, JobContext};

use crate::error::invalid;
use crate::waiting::{self, Progress, SLICE};

/// Work on fewer cells than this is over long before anyone could press Ctrl+C.
const FEW_CELLS: u128 = 50_000;

/// Runs `work` on a thread of its own. Its budget is spent after `seconds`, or on Ctrl+C.
///
/// Ctrl+C does not wait for the thread, since one soup or one turn of a solver can take long.
pub fn run<T: Send + 'static>(
    py: Python,
    progress: &Progress,
    seconds: Option<f64>,
    work: impl FnOnce(&JobContext, Budget) -> T + Send + 'static,
) -> PyResult<T> {
    if seconds.is_some_and(|it| it.is_nan() || it < 0.0) {
        return Err(invalid("seconds must be a number that is not negative"));
    }
    let allowed = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    let (cx, is_stopped) = (JobContext::default(), Arc::new(AtomicBool::new(false)));
    let (watched, stop, (sender, receiver)) = (cx.clone(), is_stopped.clone(), channel());
    std::thread::Builder::new().spawn(move || {
        let start = Instant::now();
        let is_over =
            || is_stopped.load(Relaxed) || allowed.is_some_and(|it| start.elapsed() >= it);
        // Nobody receives it after Ctrl+C.
        _ = sender.send(work(&cx, Budget::until(&is_over)));
    })?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SLICE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => waiting::report(progress, watched.progress())
                    .inspect_err(|_| stop.store(true, Relaxed))?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a fault in Vivarium stopped the work"));
                }
            }
        }
    })
}

/// Runs a job as [`run`] does, for one that has long steps between its yields.
pub fn finish<T: Send + 'static>(
    py: Python,
    progress: &Progress,
    work: impl AsyncFnOnce(&JobContext) -> T + Send + 'static,
) -> PyResult<T> {
    let outcome = run(py, progress, None, |cx, budget| Job::new(cx.clone(), work).run(budget))?;
    Ok(outcome.expect("only Ctrl+C spends the budget"))
}

/// Does `work` on so many `cells`: here if they are few, and otherwise as [`run`] does.
pub fn on_cells<T: Send + 'static>(
    py: Python,
    cells: u128,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if cells < FEW_CELLS { Ok(work()) } else { run(py, &None, None, |_, _| work()) }
}
