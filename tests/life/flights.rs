//! Spaceships that tiles carry by arithmetic, held to HashLife.

use proptest::prelude::*;
use vivarium::life::{Budget, Cell, EngineKind, Halt, Limit, Pattern, Rule};
use vivarium_engine::engine::Engine;

use crate::support::{
    assert_holds, build, built_in, glider_at, run, run_interrupted, seeded, soup,
};

fn both(start: &Pattern) -> [Box<dyn Engine>; 2] {
    [EngineKind::Tiles, EngineKind::HashLife].map(|kind| build(kind, start, &Rule::life(), 256))
}

/// Gliders that fly apart, eight each way.
fn fleet() -> Pattern {
    let headings = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
    let wing = |[x, y]: [i64; 2]| {
        (1..=8).flat_map(move |at| glider_at([x * 300 * at, y * 200 * at], [x, y]))
    };
    Pattern::from_cells(headings.into_iter().flat_map(wing)).unwrap()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn ships_are_in_their_places_through_interruptions_steps_and_edits(
        seed in any::<u64>(),
        turns in prop::collection::vec((1..9000u128, 1..400u32, 0..5u8), 4..10),
    ) {
        let [mut tiles, mut hashlife] = both(&fleet().union(&soup(-20, -20, 40, seed)));
        for (generations, calls, action) in turns {
            run(&mut *hashlife, run_interrupted(&mut *tiles, generations, calls));
            match action {
                0 => assert_holds(&mut *tiles, &hashlife.view().snapshot(), calls % 8),
                1 => prop_assert_eq!(tiles.step(Budget::unlimited()), hashlife.step(Budget::unlimited())),
                2 => {
                    // Something in the way of a ship.
                    let board = tiles.view().snapshot();
                    let ship = board.cells().last().unwrap();
                    let edited = board.union(&soup(ship.x + 60, ship.y + 60, 16, seed));
                    tiles.load(&edited).unwrap();
                    hashlife.load(&edited).unwrap();
                }
                _ => {}
            }
        }
        assert_holds(&mut *tiles, &hashlife.view().snapshot(), 0);
    }
}

#[test]
fn escaped_gliders_cost_almost_nothing() {
    let [mut tiles, mut hashlife] = both(&fleet().union(&built_in("Pulsar")));
    run(&mut *tiles, 1 << 18);
    run(&mut *hashlife, 1 << 18);
    assert_eq!(tiles.view().snapshot(), hashlife.view().snapshot());
    let visits_a_stride = tiles.status().cells_examined / (48 * 48) / (1 << 18);
    assert!(visits_a_stride < 12, "{visits_a_stride}");
}

#[test]
fn ships_still_hit_what_lies_far_ahead_and_are_caught_from_behind() {
    let far = |cells: Pattern, x, y| cells.translated(x, y).unwrap();
    let glider = |heading| Pattern::from_cells(glider_at([0, 0], heading)).unwrap();
    let [left, right] = [1, -1].map(|side| {
        let ship = built_in("Lightweight spaceship");
        Pattern::from_cells(ship.cells().map(|it| (side * it.x, it.y))).unwrap()
    });
    let alone = fleet().union(&far(glider([1, 1]), 20_000, 0));
    for other in [
        far(built_in("Block"), 30_000, 10_000),
        far(built_in("Pulsar"), 30_000, 10_000),
        far(glider([-1, -1]), 40_000, 20_000),
        far(glider([-1, 1]), 40_000, 0),
        far(left.union(&right.translated(0, 500).unwrap()), 10_000, 10_000).union(&far(
            right.union(&left.translated(0, 500).unwrap()),
            50_000,
            10_000,
        )),
        far(right.union(&left.translated(0, 500).unwrap()), 10_000, 10_000),
    ] {
        let [mut tiles, mut hashlife] = both(&alone.union(&other));
        run(&mut *tiles, 60_000);
        run(&mut *hashlife, 60_000);
        assert_eq!(tiles.view().snapshot(), hashlife.view().snapshot());
    }
}

#[test]
fn a_fleet_flies_to_the_coordinate_limit_and_stops_whole() {
    let [mut tiles, mut hashlife] = both(&fleet());
    let [ours, theirs] =
        [&mut tiles, &mut hashlife].map(|it| it.advance(1 << 100, Budget::unlimited()));
    assert!(matches!(ours.halt, Some(Halt::Limit(Limit::Coordinates))));
    assert!(ours.generations > Cell::LIMIT as u128);
    assert_eq!((ours, tiles.view().snapshot()), (theirs, hashlife.view().snapshot()));
}
