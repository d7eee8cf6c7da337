//! Long work on other threads, while Python's own looks for Ctrl+C and reports progress.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use vivarium_analysis::in_shares;
use vivarium_engine::{Budget, JobContext, Limit, Options, Scene, threads_within};

use crate::error::{invalid, limit};
use crate::pattern::Pattern;
use crate::waiting::{self, Progress, SLICE};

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
        let is_over = || is_stopped.load(Relaxed) || allowed.is_some_and(|it| start.elapsed() >= it);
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

/// Does `work` for each of an iterable's patterns, on up to so many `threads`, and keeps their order.
pub fn each<T: Send + 'static>(
    patterns: &Bound<PyAny>,
    threads: usize,
    progress: &Progress,
    work: impl AsyncFn(Scene, Options, &JobContext) -> Result<T, Limit> + Send + Sync + 'static,
) -> PyResult<Vec<T>> {
    let (py, mut scenes) = (patterns.py(), Vec::new());
    for pattern in patterns.try_iter()? {
        py.check_signals()?;
        scenes.push(pattern?.cast::<Pattern>()?.get().scene.clone());
    }
    let threads = threads_within(threads).min(scenes.len()).max(1);
    let memory_mib = Options::default().memory_mib / threads as u64;
    let options = Options { threads: 1, memory_mib, ..Options::default() };
    let shares = run(py, progress, None, move |whole, budget| {
        let next = AtomicUsize::new(0);
        let share = async |_, cx: &JobContext| {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(scene) = scenes.get(index) else { return Ok(results) };
                whole.report(index as f32 / scenes.len() as f32);
                results.push((index, work(scene.clone(), options.clone(), &cx.muted()).await?));
                cx.yield_now().await;
            }
        };
        in_shares(threads, whole, budget, Result::is_err, share)
    })?;
    let shares = shares.into_iter().flatten().collect::<Result<Vec<_>, _>>().map_err(limit)?;
    let mut results = Vec::from_iter(shares.into_iter().flatten());
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
