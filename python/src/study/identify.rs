//! What a whole pattern is.

use pyo3::prelude::*;
use vivarium_analysis::{CENSUS_GENERATIONS, Identity, identify_async};
use vivarium_engine::{JobContext, Limit, Options, Scene};
use vivarium_finder::{RuleRange, RuleRanges};
use vivarium_runtime::work::after_pastes;

use super::results::{Made, NAMES, list, record, tally, tuple};
use crate::batch;
use crate::error::limit;
use crate::pattern::Pattern;
use crate::waiting::{self, Progress};

/// Says whether a pattern is a still life, oscillator, spaceship, gun, rake, puffer or breeder, and names it.
#[pyfunction]
#[pyo3(signature = (pattern, *, progress=None))]
pub fn identify<'py>(py: Python<'py>, pattern: &Pattern, progress: Progress) -> Made<'py> {
    let work = async |cx: &_| identified(&pattern.scene, Options::default(), cx).await;
    let (identity, scene) = waiting::finish(py, &progress, work)?.map_err(limit)?;
    made(py, &identity, &scene)
}

/// `identify` for each of many patterns, in order, on every core or on so many `threads`.
#[pyfunction]
#[pyo3(signature = (patterns, *, threads=0, progress=None))]
pub fn identify_many<'py>(
    patterns: &Bound<'py, PyAny>,
    threads: usize,
    progress: Progress,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, all) = (patterns.py(), batch::each(patterns, threads, &progress, identified)?);
    list(py, all, |(identity, scene)| made(py, &identity, &scene))
}

/// The least and the greatest rule in which a still life, oscillator or spaceship works.
///
/// It is None for any other pattern, and under a rule that is not two-state or Generations, or has B0.
#[pyfunction]
#[pyo3(signature = (pattern, *, progress=None))]
pub fn rule_range<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    progress: Progress,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let ranges = waiting::finish(py, &progress, async |cx| {
        let (identity, scene) = identified(&pattern.scene, Options::default(), cx).await?;
        let Some(motion) = identity.motion() else { return Ok(None) };
        let rule = scene.rule.at(scene.generation);
        Ok(RuleRanges::of(&scene.pattern, &rule, motion.period, cx).await)
    })?;
    let Some(ranges) = ranges.map_err(limit)? else { return Ok(None) };
    let ends = |it: RuleRange| (it.least.to_string(), it.greatest.to_string());
    let (totalistic, isotropic) = (ranges.totalistic.map(ends), ranges.isotropic.map(ends));
    record!(py, RuleRange { totalistic: totalistic, isotropic: isotropic }).map(Some)
}

/// What a scene is after its script's last paste, and the scene then.
async fn identified(
    scene: &Scene,
    options: Options,
    cx: &JobContext,
) -> Result<(Identity, Scene), Limit> {
    let scene = after_pastes(scene.clone(), CENSUS_GENERATIONS, options.clone(), cx).await?;
    let rule = scene.rule.at(scene.generation);
    Ok((identify_async(&scene.pattern, &rule, options, cx).await?, scene))
}

fn made<'py>(py: Python<'py>, identity: &Identity, scene: &Scene) -> Made<'py> {
    let (rule, motion) = (&scene.rule, identity.motion());
    let growth = identity.growth_kind().map(|kind| {
        let motion = identity.growth().map(|it| it.motion());
        let makes = identity.growth().map(|it| it.makes()).unwrap_or_default();
        record!(
            py,
            Growth {
                kind: kind.name(),
                period: motion.map(|it| it.period),
                dx: motion.map(|it| it.dx),
                dy: motion.map(|it| it.dy),
                makes: tuple(py, makes, |(object, count)| tally(py, object, *count, rule))?,
            }
        )
    });
    let becomes = identity.becomes().map(|becomes| {
        record!(
            py,
            Becomes {
                kind: becomes.identity().kind().name(),
                period: becomes.identity().motion().map(|motion| motion.period),
                generation: scene.generation.saturating_add(becomes.after().into()),
            }
        )
    });
    let known = NAMES.find(identity, rule);
    record!(
        py,
        Identity {
            kind: identity.kind().name(),
            name: known.map(|it| it.name),
            apgcode: identity.apgcode(),
            period: motion.map(|it| it.period),
            dx: motion.map(|it| it.dx),
            dy: motion.map(|it| it.dy),
            speed: motion.and_then(|it| it.speed()),
            heat: identity.heat(),
            volatility: identity.volatility(),
            discoverer: known.and_then(|it| it.discoverer),
            year: known.and_then(|it| it.year),
            growth: growth.transpose()?,
            becomes: becomes.transpose()?,
        }
    )
}
