//! "Surprise me": random rules, until one neither dies nor fills the board.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy::prelude::*;
use vivarium_engine::{Counts, Grid, JobContext, Neighbourhood, Options, Rule, Scene, Simulation};

use super::starts::{Show, soup};
use crate::game::core::IoQueue;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Surprise>, mut queue: ResMut<IoQueue>, time: Res<Time<Real>>| {
        let seed = time.elapsed().as_nanos() as u64;
        let show =
            |In(scene): In<Scene>, mut commands: Commands| commands.trigger(Show(scene.into()));
        let work = async move |cx: &JobContext| find(seed, cx).await;
        queue.push(Some("surprise-looking"), work, show);
    });
}

#[derive(Event, Clone)]
pub struct Surprise;

const TRIAL_SIDE: u32 = 128;
const TRIAL_GENERATIONS: u128 = 400;
/// From a few small objects to an eighth of the board.
const GOOD_POPULATIONS: std::ops::Range<u128> = 40..2048;

/// A soup under the first lively rule that `seed` leads to.
async fn find(seed: u64, cx: &JobContext) -> Scene {
    let mut attempt = 0_u64;
    loop {
        let dice = BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, attempt));
        let scene = soup(random_rule(dice), 48, 35, dice);
        if is_lively(&scene, cx).await == Some(true) {
            return Scene { name: scene.rule.to_string(), ..scene };
        }
        attempt += 1;
        cx.yield_now().await;
    }
}

fn random_rule(dice: u64) -> Rule {
    // With fewer than two neighbours, a birth fills any board.
    let counts = Counts { birth: dice as u16 & 0x1fc, survival: (dice >> 16) as u16 & 0x1ff };
    let states = [2, 2, 2, 3, 4, 5, 8, 16][(dice >> 32) as usize % 8];
    Rule::generations(counts, Neighbourhood::Moore, states)
}

/// Whether a moderate number of cells is left after the trial, and they do more than blink.
async fn is_lively(scene: &Scene, cx: &JobContext) -> Option<bool> {
    let rule = scene.rule.with_grid(Grid::torus(TRIAL_SIDE, TRIAL_SIDE));
    let options = Options { threads: 1, ..Options::default() };
    let mut trial = Simulation::with_options(&scene.pattern, &rule, options).ok()?;
    cx.advance(&mut trial, TRIAL_GENERATIONS).await.ok()?;
    let board = trial.pattern();
    cx.advance(&mut trial, 120).await.ok()?;
    let later = trial.pattern();
    let changes = board.symmetric_difference(&later).population();
    Some(GOOD_POPULATIONS.contains(&later.population()) && 3 * changes > later.population())
}

#[cfg(test)]
mod tests {
    use vivarium_engine::job::finish;

    use super::*;

    #[test]
    fn a_rule_that_dies_freezes_or_fills_the_board_is_passed_over() {
        let lively = |rule: &str| {
            let scene = soup(rule.parse().unwrap(), 48, 35, 1);
            finish(async |cx| is_lively(&scene, cx).await).unwrap()
        };
        assert_eq!(
            ["B8/S8", "B/S012345678", "B2/S012345678", "/2/3"].map(lively),
            [false, false, false, true]
        );
        let [first, second] = [1, 2].map(|seed| finish(async |cx| find(seed, cx).await));
        assert!(first.rule != second.rule);
    }
}
