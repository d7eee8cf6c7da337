//! Collisions, and the recipes that make an object.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use vivarium_analysis::collision::{self, Collision, ExploreError, Outcome, compass_point};
use vivarium_analysis::{CENSUS_GENERATIONS, Cycle, identify_async};
use vivarium_engine::{JobContext, Options, Pattern as Cells, Rule};
use vivarium_library::spaceships;
use vivarium_runtime::work::after_pastes;

use super::results::{self, Made, list, record, tally, tuple};
use crate::background;
use crate::error::{invalid, limit};
use crate::pattern::Pattern;
use crate::waiting::{self, Progress};

const DIRECTIONS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/// Fires a spaceship at a target on every lane and in every phase that hits.
///
/// The cleanest collisions come first, and of those the quickest. `ship` is by default the rule's
/// smallest built-in one. It flies every way that it can, or only in a `direction` such as "NE".
#[pyfunction]
#[pyo3(signature = (target, *, ship=None, direction=None, threads=0, progress=None))]
pub fn collide<'py>(
    py: Python<'py>,
    target: &Pattern,
    ship: Option<&Pattern>,
    direction: Option<&str>,
    threads: usize,
    progress: Progress,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (targets, mut ships, rule) = waiting::finish(py, &None, async |cx| {
        let (cells, rule) = plain(target, cx).await?;
        let target = collision::target(&cells, &rule, cx).await.map_err(error)?;
        PyResult::Ok(([target], headings(ship, &rule, cx).await?, rule))
    })??;
    if let Some(direction) = direction {
        let way = |ship: &Cycle| DIRECTIONS[compass_point(ship)];
        let mut ways = Vec::from_iter(ships.iter().map(way));
        ways.dedup();
        ships.retain(|ship| way(ship).eq_ignore_ascii_case(direction));
        if ships.is_empty() {
            return Err(invalid(format!("this spaceship flies only {}", ways.join(", "))));
        }
    }
    let (collisions, targets, rule) = background::run(py, &progress, None, move |cx, budget| {
        (collision::explore_on_threads(&targets, &ships, &rule, threads, budget, cx), targets, rule)
    })?;
    let collisions = collisions.map_err(error)?;
    list(py, &collisions, |it| made(py, it, &targets, &rule))
}

/// The collisions of a spaceship with another, or with a common object, that make `pattern`.
#[pyfunction]
#[pyo3(signature = (pattern, *, ship=None, progress=None))]
pub fn collisions_that_make<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    ship: Option<&Pattern>,
    progress: Progress,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let ((targets, collisions), rule) = waiting::finish(py, &progress, async |cx| {
        let (apgcode, rule) = object(pattern, &cx.muted()).await?;
        let ships = headings(ship, &rule, cx).await?;
        let found = vivarium_library::collisions_that_make(&apgcode, &ships, &rule, cx).await;
        PyResult::Ok((found.map_err(error)?, rule))
    })??;
    list(py, &collisions, |it| made(py, it, &targets, &rule))
}

/// The known ways to make an object of Life from gliders alone, the cleanest first.
#[pyfunction]
#[pyo3(signature = (pattern, *, progress=None))]
pub fn recipes<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    progress: Progress,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (apgcode, rule) = waiting::finish(py, &progress, async |cx| object(pattern, cx).await)??;
    list(py, vivarium_library::recipes(&apgcode, &rule), |recipe| {
        record!(
            py,
            Recipe {
                gliders: recipe.gliders(),
                generations: recipe.generations,
                escaping_gliders: recipe.escaping,
                pattern: results::pattern(recipe.pattern(), &rule),
            }
        )
    })
}

/// A pattern and its rule after the last paste, with no edges and no History marks.
pub async fn plain(pattern: &Pattern, cx: &JobContext) -> PyResult<(Cells, Rule)> {
    let scene = after_pastes(pattern.scene.clone(), CENSUS_GENERATIONS, Options::default(), cx);
    let scene = scene.await.map_err(limit)?;
    Ok(collision::plain(&scene.pattern, &scene.rule.at(scene.generation)))
}

/// The apgcode of an object that is to be made, and its rule.
async fn object(pattern: &Pattern, cx: &JobContext) -> PyResult<(String, Rule)> {
    let (cells, rule) = plain(pattern, cx).await?;
    Ok((apgcode(&cells, &rule, cx).await?, rule))
}

pub async fn apgcode(cells: &Cells, rule: &Rule, cx: &JobContext) -> PyResult<String> {
    let identity = identify_async(cells, rule, Options::default(), cx).await.map_err(limit)?;
    let apgcode = identity.apgcode().filter(|_| identity.motion().is_some()).map(String::from);
    apgcode
        .ok_or_else(|| invalid("what is to be made must be a still life, oscillator or spaceship"))
}

async fn headings(ship: Option<&Pattern>, rule: &Rule, cx: &JobContext) -> PyResult<Vec<Cycle>> {
    let ship = match ship {
        Some(ship) => Some(plain(ship, cx).await?.0),
        None => spaceships(rule, cx).await.first().map(|scene| scene.pattern.clone()),
    };
    let ship =
        ship.ok_or_else(|| invalid("no built-in spaceship flies under this rule: give a ship"))?;
    collision::headings(&ship, rule, cx).await.map_err(error)
}

fn error(cause: ExploreError) -> PyErr {
    match cause {
        ExploreError::Limit { limit: cause } => limit(cause),
        other => invalid(other),
    }
}

/// The products that fly off, or those that do not.
pub fn products<'py>(
    py: Python<'py>,
    outcome: Option<&Outcome>,
    flies: bool,
    rule: &Rule,
) -> PyResult<Bound<'py, PyTuple>> {
    let products = outcome.iter().flat_map(|it| &it.products).filter(|it| it.flies_off() == flies);
    tuple(py, products, |it| tally(py, &it.identity, it.count as u64, rule))
}

fn made<'py>(py: Python<'py>, collision: &Collision, targets: &[Cycle], rule: &Rule) -> Made<'py> {
    let (shot, outcome) = (&collision.shot, collision.outcome.as_ref());
    let target = &targets[collision.target].phases()[0];
    record!(
        py,
        Collision {
            direction: DIRECTIONS[shot.direction],
            lane: shot.lane,
            phase: shot.phase,
            contact: shot.contact,
            generations: outcome.map(|it| it.generations),
            target_survives: outcome.is_some_and(|it| it.target_survives),
            left: products(py, outcome, false, rule)?,
            escaping: products(py, outcome, true, rule)?,
            target: results::pattern(target.clone(), rule),
            pattern: results::pattern(target.union(&shot.ship), rule),
        }
    )
}
