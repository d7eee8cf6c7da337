//! One piece of work for many patterns, on every core.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use vivarium_analysis::in_shares;
use vivarium_engine::{JobContext, Limit, Options, Scene};

use crate::arguments::Generations;
use crate::error::limit;
use crate::pattern::Pattern;
use crate::waiting::Progress;
use crate::{background, stepping};

/// `advance` for each of many patterns, in order, on every core or on so many `threads`.
#[pyfunction]
#[pyo3(signature = (patterns, generations, *, threads=0, progress=None))]
pub fn advance_many(
    patterns: &Bound<PyAny>,
    generations: Generations,
    threads: usize,
    progress: Progress,
) -> PyResult<Vec<Pattern>> {
    each(patterns, threads, &progress, async move |scene, options, cx| {
        stepping::advanced(scene, generations.0, options, cx).await.map(Pattern::from)
    })
}

/// The `apgcode` of each of many patterns, in order, on every core or on so many `threads`.
#[pyfunction]
#[pyo3(signature = (patterns, *, threads=0, progress=None))]
pub fn apgcode_many(
    patterns: &Bound<PyAny>,
    threads: usize,
    progress: Progress,
) -> PyResult<Vec<Option<String>>> {
    each(patterns, threads, &progress, async |scene, options, cx| {
        Ok(stepping::repetition(scene, &options, cx).await?.apgcode)
    })
}

/// Does `work` for each of an iterable's patterns, on up to so many `threads`, and keeps their order.
pub fn each<T: Send + 'static>(
    patterns: &Bound<PyAny>,
    threads: usize,
    progress: &Progress,
    work: impl AsyncFn(&Scene, Options, &JobContext) -> Result<T, Limit> + Send + Sync + 'static,
) -> PyResult<Vec<T>> {
    let (py, mut all) = (patterns.py(), Vec::new());
    for pattern in patterns.try_iter()? {
        py.check_signals()?;
        all.push(pattern?.cast_into::<Pattern>()?.unbind());
    }
    let threads = if threads == 0 { all.len() } else { threads.min(all.len()) }.max(1);
    let shares = background::run(py, progress, None, move |whole, budget| {
        let next = AtomicUsize::new(0);
        let share = async |(_, shares): (usize, usize), cx: &JobContext| {
            let memory_mib = Options::default().memory_mib / shares as u64;
            let options = Options { threads: 1, memory_mib, ..Options::default() };
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(pattern) = all.get(index) else { return Ok(results) };
                let scene = &pattern.get().scene;
                whole.report(index as f32 / all.len() as f32);
                results.push((index, work(scene, options.clone(), &cx.muted()).await?));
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
