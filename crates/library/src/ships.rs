//! What the collision explorer takes from the built-in scenes: spaceships, and common targets.

use vivarium_analysis::collision::{Collision, ExploreError, Skip, explore};
use vivarium_analysis::{Cycle, SMALL, identify_async};
use vivarium_engine::{Behaviour, JobContext, Rule, Scene};

use super::{built_in, find_built_in};

/// A larger spaceship has too many lanes to be worth offering.
const MOST_CELLS: u128 = 120;
const COMMON: [&str; 8] = ["block", "blinker", "beehive", "loaf", "boat", "ship", "tub", "pond"];

/// The built-in spaceships that fly under `rule`, whichever rule they were made for: its own
/// first, and the smallest of those first.
pub async fn spaceships(rule: &Rule, cx: &JobContext) -> Vec<&'static Scene> {
    let mut found = Vec::new();
    for scene in built_in().iter().map(|it| &it.scene) {
        if matches!(scene.behaviour, Some(Behaviour::Spaceship { .. }))
            && scene.pattern.population() <= MOST_CELLS
            && u16::from(scene.pattern.highest_state()) < rule.states()
            && Cycle::find(&scene.pattern, rule, cx).await.is_some_and(|it| it.moves())
        {
            found.push(scene);
        }
        cx.yield_now().await;
    }
    found.sort_by_key(|scene| (scene.rule != *rule, scene.pattern.population()));
    found
}

/// The targets from which to make things with `ships`, which are the headings of one spaceship:
/// that spaceship, and then those of Life's commonest objects that `rule` has too. Each of those
/// comes with its name.
pub async fn ingredients(
    ships: &[Cycle],
    rule: &Rule,
    cx: &JobContext,
) -> (Vec<Option<&'static str>>, Vec<Cycle>) {
    let mut found = Vec::from_iter(ships.first().map(|ship| (None, ship.clone())));
    for scene in COMMON.into_iter().filter_map(find_built_in) {
        let cycle = Cycle::find(&scene.pattern, rule, cx).await;
        found.extend(cycle.map(|cycle| (Some(scene.name.as_str()), cycle)));
    }
    found.into_iter().unzip()
}

/// The [`ingredients`], and the collisions of `ships` with them that make the object `apgcode`.
pub async fn collisions_that_make(
    apgcode: &str,
    ships: &[Cycle],
    rule: &Rule,
    cx: &JobContext,
) -> Result<(Vec<Cycle>, Vec<Collision>), ExploreError> {
    let (_, targets) = ingredients(ships, rule, cx).await;
    let mut is_itself = Vec::new();
    for target in &targets {
        let identity = identify_async(&target.phases()[0], rule, SMALL, &cx.muted()).await?;
        is_itself.push(identity.apgcode() == Some(apgcode));
    }
    let mut collisions = explore(&targets, ships, rule, Skip::Images, cx).await?;
    collisions.retain(|it| it.outcome.as_ref().is_some_and(|outcome| outcome.makes(apgcode)));
    // One that starts from the object itself is the least help.
    collisions.sort_by_key(|it| is_itself[it.target]);
    Ok((targets, collisions))
}
