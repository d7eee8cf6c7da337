//! StreamLife: the same cells as tiles wherever streams lie, and far less work where they pass.

use proptest::prelude::*;
use vivarium::life::{EngineKind, Limit, Options, Pattern, Rule};
use vivarium_engine::engine::{self, Engine};

use crate::support::{assert_holds, build, built_in, glider_at, run, seeded, soup};

/// Two streams of gliders at uneven intervals, one each way, on diagonals `gap` apart. They start side
/// by side. Odd seeds use the other diagonal.
pub fn two_way_streams(gliders: usize, gap: i64, seed: u64) -> Pattern {
    let mut random = fastrand::Rng::with_seed(seed);
    let mirror = if seed % 2 == 1 { -1 } else { 1 };
    let mut cells = Vec::new();
    for (heading, lane) in [(1, 0), (-1, gap)] {
        let mut along = -15 * gliders as i64;
        for _ in 0..gliders {
            along += random.i64(12..48);
            cells.extend(glider_at([mirror * (along + lane), along], [mirror * heading, heading]));
        }
    }
    Pattern::from_cells(cells).unwrap()
}

fn life(kind: EngineKind, start: &Pattern) -> Box<dyn Engine> {
    build(kind, start, &Rule::life(), 1024)
}

fn assert_follows_tiles(start: &Pattern, rule: &Rule, steps: &[u128]) {
    let [mut streams, mut tiles] =
        [EngineKind::StreamLife, EngineKind::Tiles].map(|kind| build(kind, start, rule, 64));
    for &generations in steps {
        run(&mut *streams, generations);
        run(&mut *tiles, generations);
        assert_holds(&mut *streams, &tiles.view().snapshot(), 2);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn soups_under_any_rule_follow_tiles(
        rule in "B[23]?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?|B3[678]?/S238?|B3/S2-i34q|B2/S34H",
        seed in any::<u64>(),
        steps in prop::collection::vec(1..90u128, 1..4),
    ) {
        assert_follows_tiles(&soup(-40, -30, 70, seed), &rule.parse().unwrap(), &steps);
    }

    #[test]
    fn gliders_of_every_heading_among_obstacles_follow_tiles(
        things in prop::collection::vec((-200..200i64, -200..200i64, 0..5usize), 2..60),
        steps in prop::collection::vec(1..700u128, 1..4),
    ) {
        let cells = things.into_iter().flat_map(|(x, y, kind)| {
            match [[1, 1], [1, -1], [-1, 1], [-1, -1]].get(kind) {
                Some(&heading) => glider_at([x, y], heading).to_vec(),
                None => vec![(x, y), (x + 1, y), (x + 2, y)],
            }
        });
        assert_follows_tiles(&Pattern::from_cells(cells).unwrap(), &Rule::life(), &steps);
    }
}

#[test]
fn two_gliders_meet_or_miss_at_every_distance_and_place() {
    for (gap, shift, mirror) in
        (-14..=14).flat_map(|gap| (0..16).map(move |at| (gap, at * 3, at % 2 * 2 - 1)))
    {
        let cells = [
            glider_at([mirror * (shift - 60), -60], [mirror, 1]),
            glider_at([mirror * (shift + 60 + gap), 60], [-mirror, -1]),
        ];
        let start = Pattern::from_cells(cells.into_iter().flatten()).unwrap();
        assert_follows_tiles(&start, &Rule::life(), &[shift as u128 % 4 + 4, 496]);
    }
}

#[test]
fn streams_that_pass_cost_far_less_than_in_hashlife() {
    for seed in [0, 1] {
        let start = two_way_streams(600, 30, seed);
        let [streams, plain] = [EngineKind::StreamLife, EngineKind::HashLife].map(|kind| {
            let mut engine = life(kind, &start);
            run(&mut *engine, 1 << 16);
            (engine.status().cost, engine.view().snapshot())
        });
        assert_eq!((streams.1.population(), &streams.1), (6000, &plain.1));
        assert!(streams.0 < plain.0 / 3, "{} against {}", streams.0, plain.0);
    }
}

#[test]
fn auto_takes_up_streamlife_for_streams_and_drops_it_for_a_new_board() {
    let start = two_way_streams(2000, 30, 2);
    let [mut auto, mut streams] =
        [EngineKind::Auto, EngineKind::StreamLife].map(|it| life(it, &start));
    run(&mut *auto, 1 << 20);
    run(&mut *streams, 1 << 20);
    assert_eq!(
        (auto.status().kind, auto.view().snapshot()),
        (EngineKind::StreamLife, streams.view().snapshot())
    );

    auto.load(&built_in("Gosper glider gun")).unwrap();
    run(&mut *auto, 1 << 40);
    assert_eq!(
        (auto.status().kind, auto.view().population()),
        (EngineKind::HashLife, 183_251_938_004)
    );
}

#[test]
fn auto_takes_up_streamlife_for_many_short_requests_too() {
    let mut auto = life(EngineKind::Auto, &two_way_streams(2000, 30, 2));
    let takes_it_up = (0..32).any(|_| {
        run(&mut *auto, 2048);
        auto.status().kind == EngineKind::StreamLife
    });
    assert!(takes_it_up);
}

#[test]
fn a_gun_whose_gliders_change_layers_reaches_generation_2_to_the_40() {
    let upwards = built_in("Gosper glider gun").cells().map(|it| (it.x, -it.y)).collect::<Vec<_>>();
    let mut engine = life(EngineKind::StreamLife, &Pattern::from_cells(upwards).unwrap());
    run(&mut *engine, 1 << 40);
    assert_eq!(engine.view().population(), 183_251_938_004);
}

#[test]
fn a_rule_with_more_states_is_refused() {
    let options = Options { engine: EngineKind::StreamLife, ..Options::default() };
    let refusal = engine::build(&Pattern::new(), &"/2/3".parse().unwrap(), &options).err();
    assert!(matches!(refusal, Some(Limit::UnsupportedRule { engine: "streamlife", .. })));
}
