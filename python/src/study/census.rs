//! The objects that a pattern leaves.

use pyo3::prelude::*;
use vivarium_analysis::{CENSUS_GENERATIONS, Census, census_async};
use vivarium_engine::{JobContext, Limit, Options, Rule, Scene};
use vivarium_runtime::work::after_pastes;

use super::results::{Made, list, record, tally, tuple};
use crate::batch;
use crate::error::limit;
use crate::pattern::Pattern;
use crate::waiting::{self, Progress};

/// Runs a pattern until it settles, and counts the objects that it leaves.
///
/// It gives up after `budget` generations, or sooner if the pattern is large or grows.
#[pyfunction]
#[pyo3(signature = (pattern, *, budget=CENSUS_GENERATIONS, progress=None))]
pub fn census<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    budget: u128,
    progress: Progress,
) -> Made<'py> {
    let work = async |cx: &_| taken(&pattern.scene, budget, Options::default(), cx).await;
    made(py, waiting::finish(py, &progress, work)?.map_err(limit)?)
}

/// `census` for each of many patterns, in order, on every core or on so many `threads`.
#[pyfunction]
#[pyo3(signature = (patterns, *, budget=CENSUS_GENERATIONS, threads=0, progress=None))]
pub fn census_many<'py>(
    patterns: &Bound<'py, PyAny>,
    budget: u128,
    threads: usize,
    progress: Progress,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let work = async move |scene: &Scene, options, cx: &JobContext| {
        taken(scene, budget, options, cx).await
    };
    let py = patterns.py();
    list(py, batch::each(patterns, threads, &progress, work)?, |it| made(py, it))
}

async fn taken(
    scene: &Scene,
    budget: u128,
    options: Options,
    cx: &JobContext,
) -> Result<(Census, Rule), Limit> {
    let scene = after_pastes(scene.clone(), budget, options.clone(), cx).await?;
    Ok((census_async(&scene, budget, options, cx).await?, scene.rule))
}

fn made(py: Python<'_>, (census, rule): (Census, Rule)) -> Made<'_> {
    let objects =
        tuple(py, census.listed(), |it| tally(py, it.identity(), it.count() as u64, &rule))?;
    let last =
        Scene { generation: census.generation(), rule, ..Scene::new(census.pattern().clone()) };
    record!(
        py,
        Census {
            settled_at: census.settled_at(),
            objects: objects,
            changing: census.changing().population(),
            gave_up: census.gave_up().map(ToString::to_string),
            pattern: Pattern::from(last),
        }
    )
}
