//! Running a pattern until it settles, to take its census.

use super::census::{Census, GaveUp};
use super::watcher::{MAX_POPULATION, Watcher};
use crate::life::job::{Pace, finish};
use crate::life::{Limit, Options, Pattern, Rule, Scene, Simulation};

/// How long a census runs a small pattern before it gives up.
pub const CENSUS_GENERATIONS: u128 = 1_000_000;
/// For each generation allowed, this many live cells may be stepped: a large board gives up sooner.
const CELLS_PER_GENERATION: u128 = 30_000;
/// A soup starts with many times the cells that it leaves behind.
const MAX_STARTING_POPULATION: u128 = 16 * MAX_POPULATION;
/// A board that is too large to count may shrink for this long.
const GRACE_GENERATIONS: u128 = 2000;

/// Runs `pattern` until it has settled, escaping spaceships and all, and counts its objects.
///
/// It gives up after a million generations, or sooner on a large or growing board.
pub fn census(pattern: &Pattern, rule: &Rule) -> Result<Census, Limit> {
    let scene = Scene { rule: rule.clone(), ..Scene::new(pattern.clone()) };
    finish(async |pace| take_census(&scene, CENSUS_GENERATIONS, Options::default(), pace).await)
}

/// [`census`], in slices, from the scene's generation on and for at most `generations`.
pub async fn take_census(
    scene: &Scene,
    generations: u128,
    options: Options,
    pace: &Pace,
) -> Result<Census, Limit> {
    let mut simulation = Simulation::from_scene(scene, options.clone())?;
    let mut watcher = Watcher::new(simulation.pattern(), &scene.rule, scene.generation, options);
    let allowed_work = generations.max(CENSUS_GENERATIONS).saturating_mul(CELLS_PER_GENERATION);
    let (mut elapsed, mut work, mut next_check) = (0, 0u128, 0);
    loop {
        let (generation, population) = (simulation.generation(), simulation.population());
        let limit =
            if elapsed < GRACE_GENERATIONS { MAX_STARTING_POPULATION } else { MAX_POPULATION };
        let gave_up = if population > limit {
            Some(GaveUp::Crowded { generation, limit: MAX_POPULATION })
        } else {
            (elapsed >= generations || work >= allowed_work)
                .then_some(GaveUp::Restless { generation })
        };
        if elapsed >= next_check || gave_up.is_some() {
            watcher.show(simulation.pattern(), generation);
            if let Some(census) = watcher.look(pace).await? {
                return Ok(census);
            }
            next_check = elapsed.saturating_add(elapsed / 2).saturating_add(128);
        }
        if let Some(reason) = gave_up {
            return Ok(Census::unsettled(generation, simulation.pattern(), reason));
        }
        // Short leaps, so that an explosion is caught before it outgrows the budget.
        let leap = (elapsed / 8).max(128).next_multiple_of(8).min(generations - elapsed);
        pace.advance(&mut simulation, leap).await?;
        elapsed += leap;
        work = work.saturating_add(leap.saturating_mul(simulation.population()));
        pace.report(
            (work as f32 / allowed_work as f32).max(elapsed as f32 / generations as f32).min(1.0),
        );
        pace.yield_now().await;
    }
}
