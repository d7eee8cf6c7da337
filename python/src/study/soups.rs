//! Catagolue's soups, and searching them.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use vivarium_analysis::search::{GENERATIONS, Haul, Search, Symmetry};
use vivarium_engine::{Budget, Scene};

use super::results::{Made, NAMES, record, tuple};
use crate::error::invalid;
use crate::pattern::Pattern;
use crate::waiting::Progress;
use crate::{arguments, background};

/// How long the threads run between two reports of progress.
const ROUND: Duration = Duration::from_millis(250);
/// JSON holds no larger index exactly.
const MOST_SOUPS: u64 = 1 << 52;

/// The soup that Catagolue knows as `seed` followed by `index`.
#[pyfunction]
#[pyo3(signature = (seed, index, *, symmetry="C1", rule="B3/S23"))]
pub fn soup(seed: &str, index: u64, symmetry: &str, rule: &str) -> PyResult<Pattern> {
    let symmetry: Symmetry = symmetry.parse().map_err(invalid)?;
    let rule = arguments::rule(Some(rule))?;
    let cells = vivarium_analysis::search::soup(seed, index, symmetry).cropped(rule.grid().area());
    let name = format!("Soup {seed}{index} ({symmetry})");
    Ok(Scene { name, rule, ..Scene::new(cells) }.into())
}

/// Searches so many random soups, from the one numbered `start`, and counts the objects they leave.
///
/// It gives up on a soup after `budget` generations. After `seconds`, it returns what it has.
/// `resume` is the `json` of an earlier haul, whose soups are counted and not searched again.
#[pyfunction]
#[pyo3(signature = (
    seed, soups, *, start=0, symmetry="C1", rule="B3/S23", budget=GENERATIONS, resume=None,
    seconds=None, threads=0, progress=None,
))]
pub fn search<'py>(
    py: Python<'py>,
    seed: &str,
    soups: u64,
    start: u64,
    symmetry: &str,
    rule: &str,
    budget: u64,
    resume: Option<&str>,
    seconds: Option<f64>,
    threads: usize,
    progress: Progress,
) -> Made<'py> {
    if soups.max(start).max(budget) > MOST_SOUPS {
        return Err(invalid("soups, start and budget can each be at most 2^52"));
    }
    let rule = arguments::rule(Some(rule))?;
    let mut search = Search::with_budget(seed, symmetry.parse().map_err(invalid)?, &rule, budget);
    search.set_threads(threads);
    if let Some(json) = resume {
        search.resume(&Haul::from_json(json.as_bytes()).map_err(invalid)?).map_err(invalid)?;
    }
    let haul = background::run(py, &progress, seconds, move |cx, budget| {
        search.name_with(NAMES.clone().namer());
        loop {
            let deadline = Instant::now() + ROUND;
            let is_due = || budget.is_spent() || Instant::now() >= deadline;
            if search.run(start..start + soups, Budget::until(&is_due)) || budget.is_spent() {
                return search.haul().clone();
            }
            cx.report((search.haul().soups() as f32 / soups as f32).min(1.0));
        }
    })?;
    let objects = tuple(py, haul.objects(), |find| {
        record!(
            py,
            SoupTally {
                apgcode: &find.apgcode,
                name: &find.name,
                count: find.count,
                soups: PyTuple::new(py, &find.soups)?,
            }
        )
    })?;
    record!(
        py,
        Haul {
            seed: haul.seed(),
            symmetry: haul.symmetry().name(),
            rule: haul.rule(),
            soups: haul.soups(),
            objects: objects,
            longest: tuple(py, haul.longest(), |it| Ok((it.soup, it.generations)))?,
            unsettled: PyTuple::new(py, haul.unsettled())?,
            json: haul.to_json(),
        }
    )
}
