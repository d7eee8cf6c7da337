//! When and where a run makes an object.

use super::census::Tally;
use super::settle::{CENSUS_GENERATIONS, take_census};
use crate::life::job::Pace;
use crate::life::{Limit, Options, Pattern, Rect, Scene, Simulation};

/// Later on, the run is looked at less often than once a generation.
const EXACT_GENERATIONS: u128 = 2000;
/// An object that has been there for this long has formed.
const LASTING: u128 = 1000;
/// From each end of the census's list.
const COPIES_TRIED: usize = 8;

/// An object as it first stands on the board.
#[doc(hidden)]
pub struct Forming {
    pub generation: u128,
    pub cells: Pattern,
    pub area: Rect,
}

/// The forming of an early copy of the object with this apgcode, if the scene's census has one.
pub async fn forming(
    scene: &Scene,
    apgcode: &str,
    options: Options,
    pace: &Pace,
) -> Result<Option<Forming>, Limit> {
    let census = take_census(scene, CENSUS_GENERATIONS, options.clone(), pace).await?;
    let tally = census.listed().iter().find(|it| it.identity().apgcode() == Some(apgcode));
    let Some(objects) = tally.map(Tally::objects) else { return Ok(None) };
    // They are in order of place, so the oldest of a stream of spaceships is at one end.
    let ends = objects.iter().take(COPIES_TRIED).chain(objects.iter().rev().take(COPIES_TRIED));
    // Each copy, and the generation since which it has been on the board.
    let mut copies = Vec::from_iter(ends.map(|object| (object, scene.generation)));

    let (end, (pattern, rule)) = (census.generation(), scene.rule.for_analysis(&scene.pattern));
    let time = |generation: u128| -((end - generation) as i128);
    let mut simulation = Simulation::starting_at(scene.generation, &pattern, &rule, options)?;
    loop {
        let now = simulation.generation();
        if now == end || copies.iter().any(|&(_, since)| now - since >= LASTING) {
            break;
        }
        let (board, leap) =
            (simulation.pattern(), (now - scene.generation) / EXACT_GENERATIONS + 1);
        let leap = leap.min(end - now);
        for (object, since) in &mut copies {
            if !object.cells_at(time(now)).all(|spot| spot.is_on(&board)) {
                *since = now + leap;
            }
        }
        pace.advance(&mut simulation, leap).await?;
        pace.yield_now().await;
    }
    Ok(copies.into_iter().min_by_key(|&(_, since)| since).and_then(|(object, generation)| {
        let (cells, area) =
            (object.pattern_at(time(generation)), object.bounds_at(time(generation))?);
        Some(Forming { generation, cells, area })
    }))
}
