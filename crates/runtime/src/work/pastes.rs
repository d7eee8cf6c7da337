//! Getting past a script's pastes, before which nothing can be said to repeat.

use vivarium_engine::{JobContext, Limit, Options, Scene, Simulation};

/// The scene once its script has made its last paste, which must come `within` so many generations.
pub async fn after_pastes(
    scene: Scene,
    within: u128,
    options: Options,
    cx: &JobContext,
) -> Result<Scene, Limit> {
    let generation = scene.end_of_pastes(within)?;
    if generation == scene.generation {
        return Ok(scene);
    }
    let mut simulation = Simulation::from_scene(&scene, options)?;
    cx.advance(&mut simulation, generation - scene.generation).await?;
    Ok(Scene { generation, rule: simulation.rule().clone(), ..Scene::new(simulation.pattern()) })
}
