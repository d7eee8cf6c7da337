//! When and where a run makes an object.

use vivarium_engine::{JobContext, Limit, Options, Pattern, Rect, Scene, Simulation};

use super::census::Tally;
use super::emitters::emitters_and_ash;
use super::motion::Motion;
use super::settle::{CENSUS_GENERATIONS, CensusSettings, census_async};

/// Later on, the run is looked at less often than once a generation.
const EXACT_GENERATIONS: u128 = 2000;
/// An object that has been there for this long has formed.
const LASTING: u128 = 1000;
/// From each end of the census's list.
const COPIES_TRIED: usize = 8;
/// How long a run may take to show its emitters.
const EMITTER_GENERATIONS: u64 = 100_000;
const EMITTER_MILLISECONDS: u64 = 1000;

/// An object as it first stands on the board.
pub struct Forming {
    /// The first generation that has it.
    pub generation: u128,
    /// Those of an emitter include the nearest of what it makes, which may not be there yet.
    pub cells: Pattern,
    /// The bounds of its cells, or of an emitter's active part.
    pub area: Rect,
}

/// The forming of an early copy of the object with this apgcode, if the scene's census has one.
pub async fn forming(
    scene: &Scene,
    apgcode: &str,
    options: Options,
    cx: &JobContext,
) -> Result<Option<Forming>, Limit> {
    if apgcode.starts_with("yl") {
        return Box::pin(emitter_forming(scene, apgcode, options, cx)).await;
    }
    let census = census_async(scene, CENSUS_GENERATIONS, options.clone(), cx).await?;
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
            if !object.cells_at(time(now)).all(|it| it.is_on(&board)) {
                *since = now + leap;
            }
        }
        cx.advance(&mut simulation, leap).await?;
        cx.yield_now().await;
    }
    Ok(copies.into_iter().min_by_key(|&(_, since)| since).and_then(|(object, generation)| {
        let (cells, area) =
            (object.pattern_at(time(generation)), object.bounds_at(time(generation))?);
        Some(Forming { generation, cells, area })
    }))
}

/// The first time that a gun, rake or puffer is on its final path, to within a period.
async fn emitter_forming(
    scene: &Scene,
    apgcode: &str,
    options: Options,
    cx: &JobContext,
) -> Result<Option<Forming>, Limit> {
    let (pattern, rule) = scene.rule.for_analysis(&scene.pattern);
    let settings = CensusSettings::brief(EMITTER_GENERATIONS, EMITTER_MILLISECONDS, 0);
    let census = settings.take(&pattern, &rule, scene.generation, &options, cx).await?;
    let Some(board) = emitters_and_ash(&census, &rule, EMITTER_MILLISECONDS, cx).await? else {
        return Ok(None);
    };
    let emitter = board.emitters.iter().find(|it| it.identity.apgcode() == Some(apgcode));
    let Some(emitter) = emitter else { return Ok(None) };
    let Motion { period, dx, dy } = emitter.motion;
    let mut simulation = Simulation::starting_at(scene.generation, &pattern, &rule, options)?;
    for periods in (0..=(board.generation - scene.generation) / u128::from(period)).rev() {
        let generation = board.generation - periods * u128::from(period);
        let leap = generation - simulation.generation();
        cx.advance(&mut simulation, leap).await?;
        let back = |cells: &Pattern| cells.translated(-dx * periods as i64, -dy * periods as i64);
        let active = back(&emitter.active)?;
        if active.difference(&simulation.pattern()).is_empty() {
            let cells = back(&emitter.cells)?;
            return Ok(active.bounds().map(|area| Forming { generation, cells, area }));
        }
        cx.yield_now().await;
    }
    Ok(None)
}
