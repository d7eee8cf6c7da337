//! Searches for a pattern that does what is asked.

use std::collections::BTreeMap;
use std::time::Instant;

use pyo3::prelude::*;
use vivarium_engine::{Budget, JobContext, Options};
use vivarium_finder::FindError;
use vivarium_finder::catalysts::{Leaves, Placer};
use vivarium_finder::periodic::{Find, Finder, Goal, Known, Problem};
use vivarium_finder::solve::{Answer, Query, Wanted};

use super::collisions::{apgcode, plain, products};
use super::results::{self, Made, name_or_code, record, tuple};
use crate::error::{from_finder, invalid};
use crate::pattern::Pattern;
use crate::waiting::{self, Progress, SLICE};
use crate::{arguments, background};

/// A search for all of them stops at this many.
const MOST_FINDS: usize = 100_000;

/// Searches a box for a spaceship, an oscillator or a still life of exactly this period.
///
/// Every generation fits in the box, and the pattern moves `dx` cells right and `dy` down in a period.
/// `goal` is "first", "all" or "smallest". `known` maps (generation, x, y) to whether that cell is
/// alive. After `seconds`, it returns what it has.
#[pyfunction]
#[pyo3(signature = (
    width, height, period, *, dx=0, dy=0, symmetry="C1", rule="B3/S23", goal="first", known=None,
    seconds=None, threads=0, progress=None,
))]
pub fn find<'py>(
    py: Python<'py>,
    width: u32,
    height: u32,
    period: u32,
    dx: i32,
    dy: i32,
    symmetry: &str,
    rule: &str,
    goal: &str,
    known: Option<BTreeMap<(u32, u32, u32), bool>>,
    seconds: Option<f64>,
    threads: usize,
    progress: Progress,
) -> Made<'py> {
    let goal = match goal {
        "first" => Goal::First,
        "all" => Goal::All,
        "smallest" => Goal::Smallest,
        _ => return Err(invalid(r#"the goal must be "first", "all" or "smallest""#)),
    };
    let known = known.into_iter().flatten();
    let known = known.map(|((generation, x, y), is_alive)| Known { generation, x, y, is_alive });
    let (rule, symmetry) = (arguments::rule(Some(rule))?, symmetry.parse().map_err(from_finder)?);
    let problem = Problem { rule, width, height, period, dx, dy, symmetry, known: known.collect() };
    let rule = problem.plain_rule();
    let (finds, is_finished) = background::run(py, &progress, seconds, move |cx, budget| {
        search_box(Finder::new(&problem, goal, &on(threads))?, goal, cx, budget)
    })?
    .map_err(from_finder)?;
    record!(
        py,
        Found {
            outcome: outcome(is_finished, finds.is_empty()),
            patterns: tuple(py, finds, |find| Ok(results::pattern(find.pattern, &rule)))?,
        }
    )
}

/// The finds, smallest first, and whether the goal was met or the box exhausted.
fn search_box(
    mut finder: Finder,
    goal: Goal,
    cx: &JobContext,
    budget: Budget,
) -> Result<(Vec<Find>, bool), FindError> {
    let mut finds = Vec::new();
    let most = if goal == Goal::First { 1 } else { MOST_FINDS };
    while !finder.checkpoint().is_finished() && !budget.is_spent() && finds.len() < most {
        let deadline = Instant::now() + SLICE;
        finds.extend(finder.run(Budget::until(&|| Instant::now() >= deadline))?);
        cx.report(finder.checkpoint().progress() as f32);
    }
    finds.sort_by(|a, b| {
        (a.population, a.identity.apgcode()).cmp(&(b.population, b.identity.apgcode()))
    });
    finds.truncate(if goal == Goal::All { most } else { 1 });
    let has_first = goal == Goal::First && !finds.is_empty();
    Ok((finds, has_first || finder.checkpoint().is_finished()))
}

/// Finds a pattern that becomes exactly this one in so many `generations`, up to 4.
///
/// The answer reaches at most `margin` cells from the pattern's, by default 4 for each generation.
/// With `few_cells`, it goes on to remove as many cells as it readily can.
#[pyfunction]
#[pyo3(signature = (
    pattern, generations=1, *, margin=None, few_cells=false, seconds=None, threads=0, progress=None,
))]
pub fn parent<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    generations: u32,
    margin: Option<u32>,
    few_cells: bool,
    seconds: Option<f64>,
    threads: usize,
    progress: Progress,
) -> Made<'py> {
    let mut query =
        Query::new(&pattern.scene.pattern, &pattern.scene.rule, Wanted::Parent(generations));
    query.has_few_cells = few_cells;
    solve(py, query, margin, seconds, threads, &progress)
}

/// Adds cells round a pattern so that the whole is a still life.
///
/// The answer reaches at most `margin` cells from the pattern's, by default 6.
#[pyfunction]
#[pyo3(signature = (pattern, *, margin=None, seconds=None, threads=0, progress=None))]
pub fn complete<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    margin: Option<u32>,
    seconds: Option<f64>,
    threads: usize,
    progress: Progress,
) -> Made<'py> {
    let query = Query::new(&pattern.scene.pattern, &pattern.scene.rule, Wanted::StillLife);
    solve(py, query, margin, seconds, threads, &progress)
}

fn solve<'py>(
    py: Python<'py>,
    mut query: Query,
    margin: Option<u32>,
    seconds: Option<f64>,
    threads: usize,
    progress: &Progress,
) -> Made<'py> {
    query.margin = margin.unwrap_or(query.margin);
    query.check().map_err(from_finder)?;
    let rule = query.rule.clone();
    let answer = background::run(py, progress, seconds, move |cx, budget| {
        query.solve_watched(&on(threads), cx, budget)
    })?;
    let (outcome, pattern) = match answer.transpose().map_err(from_finder)? {
        Some(Answer::Found(cells)) => ("found", Some(results::pattern(cells, &rule))),
        Some(Answer::NoneWithinMargin) => ("none", None),
        Some(Answer::Impossible) => ("impossible", None),
        None => ("stopped", None),
    };
    record!(py, Solution { outcome: outcome, pattern: pattern })
}

/// Places up to `most` still lifes, 3 at most, so that they change a reaction and survive it.
///
/// `leaves` is "nothing", "spaceship", "anything", or the one object that is to be left. `still_lifes`
/// are tried in place of nine common ones. It stops at 200 results, or after `seconds`.
#[pyfunction]
#[pyo3(signature = (
    reaction, *, most=1, leaves=None, still_lifes=None, seconds=None, threads=0, progress=None,
))]
#[pyo3(text_signature = "(reaction, *, most=1, leaves='nothing', still_lifes=(), seconds=None, \
    threads=0, progress=None)")]
pub fn catalysts<'py>(
    py: Python<'py>,
    reaction: &Pattern,
    most: u32,
    leaves: Option<&Bound<PyAny>>,
    still_lifes: Option<Vec<Py<Pattern>>>,
    seconds: Option<f64>,
    threads: usize,
    progress: Progress,
) -> Made<'py> {
    let (reaction, rule) = waiting::finish(py, &None, async |cx| plain(reaction, cx).await)??;
    let cells = |it: &Py<Pattern>| rule.for_analysis(&it.get().scene.pattern).0;
    let mut placer = Placer::new(&reaction, &rule);
    placer.most = most;
    placer.still_lifes = still_lifes.iter().flatten().map(cells).collect();
    if let Some(leaves) = leaves {
        placer.leaves = match leaves.extract::<String>().as_deref() {
            Ok("nothing") => Leaves::Nothing,
            Ok("spaceship") => Leaves::Spaceship,
            Ok("anything") => Leaves::Anything,
            Ok(_) => {
                return Err(invalid(
                    r#"leaves must be "nothing", "spaceship", "anything" or a Pattern"#,
                ));
            }
            Err(_) => {
                let object = leaves.cast::<Pattern>()?.get();
                let code = async |cx: &_| apgcode(&plain(object, cx).await?.0, &rule, cx).await;
                Leaves::Object(waiting::finish(py, &None, code)??)
            }
        };
    }
    let (found, is_stopped) = background::run(py, &progress, seconds, move |cx, budget| {
        (placer.find_watched(&on(threads), cx, budget), budget.is_spent())
    })?;
    let found = tuple(py, &found.map_err(from_finder)?, |it| {
        let outcome = it.collision.outcome.as_ref();
        record!(
            py,
            Catalysis {
                catalysts: tuple(py, &it.parts, |part| Ok(name_or_code(part, &rule)))?,
                contact: it.collision.shot.contact,
                generations: outcome.map(|it| it.generations),
                left: products(py, outcome, false, &rule)?,
                escaping: products(py, outcome, true, &rule)?,
                pattern: results::pattern(reaction.union(&it.catalysts.phases()[0]), &rule),
            }
        )
    })?;
    record!(py, Catalysts { outcome: outcome(!is_stopped, found.is_empty()), results: &found })
}

fn on(threads: usize) -> Options {
    Options { threads, ..Options::default() }
}

fn outcome(is_finished: bool, is_empty: bool) -> &'static str {
    match (is_finished, is_empty) {
        (false, _) => "stopped",
        (true, true) => "none",
        (true, false) => "found",
    }
}
