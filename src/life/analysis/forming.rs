//! When and where a run makes an object.

use super::settle::{CENSUS_GENERATIONS, take_census};
use crate::life::job::Pace;
use crate::life::{Limit, Options, Pattern, Rect, Scene, Simulation};

/// A longer run is looked at less often than once a generation.
const MAX_LOOKS: u128 = 2000;

/// An object as it first stands on the board for good.
#[doc(hidden)]
pub struct Forming {
    pub generation: u128,
    pub cells: Pattern,
    pub area: Rect,
}

/// The forming of a copy of the object with this apgcode, if the scene's census has one.
pub async fn forming(
    scene: &Scene,
    apgcode: &str,
    options: Options,
    pace: &Pace,
) -> Result<Option<Forming>, Limit> {
    let census = take_census(scene, CENSUS_GENERATIONS, options.clone(), pace).await?;
    let tally = census.listed().iter().find(|it| it.identity().apgcode() == Some(apgcode));
    let Some(object) = tally.and_then(|it| it.objects().first()) else {
        return Ok(None);
    };
    let (end, (pattern, rule)) = (census.generation(), scene.rule.for_analysis(&scene.pattern));
    let time = |generation: u128| -((end - generation) as i128);
    let mut simulation = Simulation::starting_at(scene.generation, &pattern, &rule, options)?;
    let (stride, mut generation) = ((end - scene.generation) / MAX_LOOKS + 1, scene.generation);
    while simulation.generation() < end {
        let (now, board) = (simulation.generation(), simulation.pattern());
        let leap = stride.min(end - now);
        if !object.cells_at(time(now)).all(|spot| spot.is_on(&board)) {
            generation = now + leap;
        }
        pace.advance(&mut simulation, leap).await?;
        pace.yield_now().await;
    }
    let (cells, area) = (object.pattern_at(time(generation)), object.bounds_at(time(generation)));
    Ok(area.map(|area| Forming { generation, cells, area }))
}
