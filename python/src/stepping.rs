//! Running a scene that is not kept in a simulation.

use std::cell::Cell;

use vivarium_analysis::{CENSUS_GENERATIONS, EngineCache, Motion};
use vivarium_engine::{Halt, JobContext, Limit, Options, Pattern, Scene, Simulation};
use vivarium_runtime::work::after_pastes;

use crate::waiting::slice;

/// Freeing a larger engine takes long enough to be worth a thread.
const LARGE_ENGINE_BYTES: usize = 16 << 20;

thread_local! {
    static CACHE: Cell<EngineCache> = Cell::default();
}

/// How a whole pattern comes back. Both are `None` if it does not.
#[derive(Default)]
pub struct Repetition {
    pub motion: Option<Motion>,
    pub apgcode: Option<String>,
}

pub async fn advanced(
    scene: &Scene,
    generations: u128,
    options: Options,
    cx: &JobContext,
) -> Result<Scene, Limit> {
    let end = scene.generation.checked_add(generations).ok_or(Limit::Generations)?;
    if generations == 0 {
        return Ok(scene.clone());
    } else if EngineCache::suits(scene, generations) {
        let mut cache = CACHE.take();
        let cells = cache.advance(scene, generations, cx).await;
        CACHE.set(cache);
        return Ok(later(scene, cells?, end));
    }
    let mut simulation = Simulation::from_scene(scene, options)?;
    while simulation.generation() < end {
        let left = end - simulation.generation();
        cx.report(1.0 - left as f32 / generations as f32);
        cx.yield_now().await;
        if let Some(Halt::Limit(limit)) = slice(|budget| simulation.skip(left, budget)).halt {
            return Err(limit);
        }
    }
    let scene = now(scene, &simulation);
    if simulation.memory_bytes() > LARGE_ENGINE_BYTES {
        _ = std::thread::Builder::new().spawn(move || drop(simulation));
    }
    Ok(scene)
}

/// `start` as its simulation has it now.
pub fn now(start: &Scene, simulation: &Simulation) -> Scene {
    let scene = later(start, simulation.pattern(), simulation.generation());
    Scene { rule: simulation.rule().clone(), ..scene }
}

/// The camera, the stated behaviour and a puzzle belonged to the first generation.
fn later(start: &Scene, pattern: Pattern, generation: u128) -> Scene {
    Scene { pattern, generation, camera: None, behaviour: None, puzzle: None, ..start.clone() }
}

pub async fn repetition(
    scene: &Scene,
    options: &Options,
    cx: &JobContext,
) -> Result<Repetition, Limit> {
    let scene = after_pastes(scene.clone(), CENSUS_GENERATIONS, options.clone(), cx).await?;
    let (mut cache, rule) = (CACHE.take(), scene.rule.at(scene.generation));
    let identity = cache.identify(&scene.pattern, &rule, options, cx).await;
    CACHE.set(cache);
    Ok(identity?.map_or_else(Repetition::default, |identity| Repetition {
        motion: identity.motion(),
        apgcode: identity.apgcode().map(String::from),
    }))
}
