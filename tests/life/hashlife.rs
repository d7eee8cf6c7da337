//! HashLife on one thread, against the reference, tiles and Golly.

use proptest::prelude::*;
use vivarium::life::{Budget, EngineKind, Grid, Halt, Limit, Options, Pattern, Rect, Rule};
use vivarium_engine::engine::{self, Engine};

use crate::reference;
use crate::support::{assert_holds, build, run, seeded, soup};

fn hashlife(pattern: &Pattern, mib: u64) -> Box<dyn Engine> {
    build(EngineKind::HashLife, pattern, &Rule::life(), mib)
}

fn spent() -> Budget<'static> {
    Budget::until(&|| true)
}

fn drawn(rows: &[&str]) -> Pattern {
    let cells = (0..).zip(rows).flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|&(_, cell)| cell == 'O').map(move |(x, _)| (x, y))
    });
    Pattern::from_cells(cells).unwrap()
}

/// It moves one cell right and down every four generations.
fn glider() -> Pattern {
    drawn(&[".O.", "..O", "OOO"])
}

fn gosper_gun() -> Pattern {
    drawn(&[
        "........................O...........",
        "......................O.O...........",
        "............OO......OO............OO",
        "...........O...O....OO............OO",
        "OO........O.....O...OO..............",
        "OO........O...O.OO....O.O...........",
        "..........O.....O.......O...........",
        "...........O...O....................",
        "............OO......................",
    ])
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let counts = "B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?";
    let hexagonal = "B1?2?3?4?5?6?/S0?1?2?3?4?5?6?H";
    let von_neumann = "B1?2?3?4?/S0?1?2?3?4?V";
    let isotropic = "B2-?[ceaikn]3-?[ceaiknjqry]/S1[ce]2-?[ceaikn]3-?[ceaiknjqry]4[twz]";
    prop_oneof![counts, hexagonal, von_neumann, isotropic].prop_map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_rule_agrees_with_the_reference(
        rule in any_rule(),
        (x, y, seed) in (-70..70i64, -70..70i64, any::<u64>()),
        steps in prop::collection::vec(1..24u128, 1..4),
        scale in 0..8u32,
    ) {
        let mut expected = soup(x, y, 12, seed);
        let mut engine = build(EngineKind::HashLife, &expected, &rule, 1);
        for generations in steps {
            run(&mut *engine, generations);
            for _ in 0..generations {
                expected = reference::next(&expected, &rule).unwrap();
            }
            assert_holds(&mut *engine, &expected, scale);
        }
    }

    #[test]
    fn a_tiny_limit_interruptions_and_edits_change_nothing(
        seed in any::<u64>(),
        turns in prop::collection::vec((1..700u128, 1..200u32, 0..4u8, -300..300i64), 4..12),
    ) {
        let start = soup(-100, -100, 200, seed).union(&gosper_gun().translated(900, 0).unwrap());
        let mut tight = hashlife(&start, 1);
        let mut tiles = build(EngineKind::Tiles, &start, &Rule::life(), 2048);
        for (generations, calls, action, x) in turns {
            let mut left = generations;
            for _ in 0..calls {
                let progress = tight.advance(left, spent());
                prop_assert!(!matches!(progress.halt, Some(Halt::Limit(_))));
                left -= progress.generations;
            }
            run(&mut *tiles, generations - left);
            prop_assert!(tight.status().memory_bytes <= 1 << 20);
            match action {
                0 => assert_holds(&mut *tight, &tiles.view().snapshot(), generations as u32 % 8),
                1 => {
                    for engine in [&mut tight, &mut tiles] {
                        let edited = engine.view().snapshot().symmetric_difference(&soup(x * x, x, 20, seed));
                        engine.load(&edited).unwrap();
                    }
                }
                2 => {
                    let cropped = tiles.view().snapshot().cropped(Rect::new((x, -x), (-x, x)));
                    tight.load(&cropped).unwrap();
                    tiles.load(&cropped).unwrap();
                }
                _ => {}
            }
        }
        assert_holds(&mut *tight, &tiles.view().snapshot(), 0);
    }
}

#[test]
fn the_gosper_gun_at_generation_2_to_the_40_has_the_population_that_golly_gives() {
    for mib in [1, 2048] {
        let mut engine = hashlife(&gosper_gun(), mib);
        run(&mut *engine, 1 << 40);
        assert_eq!(engine.view().population(), 183_251_938_004);
    }
}

#[test]
fn an_oscillator_runs_for_the_longest_count_there_is() {
    let mut engine = hashlife(&drawn(&["", "OOO"]), 1);
    run(&mut *engine, u128::MAX);
    assert_holds(&mut *engine, &drawn(&[".O", ".O", ".O"]), 0);
}

#[test]
fn a_glider_stops_whole_at_the_coordinate_limit() {
    let mut engine = hashlife(&glider(), 16);
    let progress = engine.advance(1 << 100, Budget::unlimited());
    assert!(matches!(progress.halt, Some(Halt::Limit(Limit::Coordinates))));

    let moved = (progress.generations / 4) as i64;
    let mut expected = glider().translated(moved, moved).unwrap();
    for _ in 0..progress.generations % 4 {
        expected = reference::next(&expected, &Rule::life()).unwrap();
    }
    assert!(reference::next(&expected, &Rule::life()).is_err());
    assert_holds(&mut *engine, &expected, 0);
    assert_eq!(engine.step(Budget::unlimited()), Err(progress.halt.unwrap()));
}

#[test]
fn more_cells_than_64_bits_count_are_stepped_and_counted() {
    let area = Rect::new((0, 0), (1 << 40, 1 << 40));
    let rule = "B3/S012345678".parse().unwrap();
    let mut engine = build(EngineKind::HashLife, &Pattern::filled(area), &rule, 16);
    run(&mut *engine, 1);
    // Each side gains a row, but for its two ends.
    assert_eq!(engine.view().population(), area.area() + 4 * u128::from(area.width() - 2));
    assert_eq!(engine.view().bounds(), Some(area.grown(1)));
}

#[test]
fn a_board_too_large_for_the_memory_limit_stays_intact() {
    for side in [2000, 4096] {
        let start = soup(0, 0, side, 1);
        let mut engine = hashlife(&start, 1);
        let progress = engine.advance(100, Budget::unlimited());
        assert!(matches!(progress.halt, Some(Halt::Limit(Limit::Memory { mib: 1, .. }))));
        assert_eq!(progress.generations, 0);
        assert!(engine.status().memory_bytes <= 1 << 20);
        assert_holds(&mut *engine, &start, 3);

        engine.load(&glider()).unwrap();
        run(&mut *engine, 400);
        assert_holds(&mut *engine, &glider().translated(100, 100).unwrap(), 0);
    }
}

#[test]
fn a_spent_budget_still_gets_there_and_wastes_no_work() {
    let start = soup(0, 0, 100, 2);
    let [mut whole, mut sliced] = [(); 2].map(|()| hashlife(&start, 64));
    run(&mut *whole, 1000);
    let (mut left, mut calls) = (1000, 0);
    while left > 0 {
        left -= sliced.advance(left, spent()).generations;
        calls += 1;
    }
    assert!(calls > 5, "{calls} calls");
    assert_eq!(sliced.status().cells_examined, whole.status().cells_examined);
    assert_eq!(sliced.view().snapshot(), whole.view().snapshot());
}

#[test]
fn a_change_of_step_size_keeps_the_cache() {
    let start = soup(0, 0, 64, 3);
    let mut engine = hashlife(&start, 64);
    let mut examined_after_a_round = || {
        for generations in [1, 300, 7, 64] {
            engine.load(&start).unwrap();
            run(&mut *engine, generations);
        }
        engine.status().cells_examined
    };
    let [_, second, third] = [(); 3].map(|()| examined_after_a_round());
    assert!(second > 0);
    assert_eq!(third, second);
}

#[test]
fn the_work_shown_covers_the_changes_and_little_else() {
    let start = glider().translated(-5000, 70_000).unwrap();
    let mut engine = hashlife(&start, 16);
    engine.watch_work(true);
    run(&mut *engine, 1);
    let work = engine.view().work();
    assert!(engine.view().snapshot().union(&start).difference(&work).is_empty());
    assert_eq!(work.cropped(start.bounds().unwrap().grown(64)), work);
}

#[test]
fn a_bounded_grid_is_refused() {
    let options = Options { engine: EngineKind::HashLife, ..Options::default() };
    let refusal =
        engine::build(&glider(), &Rule::life().with_grid(Grid::torus(8, 8)), &options).err();
    assert!(matches!(refusal, Some(Limit::UnsupportedRule { engine: "hashlife", .. })));
}

#[test]
fn snapshots_made_within_steps_survive_interruptions_collections_and_edits() {
    let soup = Pattern::random(Rect::new((0, 0), (767, 767)), 0.4, 3).unwrap();
    for mib in [16, 512] {
        let mut shown = hashlife(&soup, mib);
        let mut tiles = build(EngineKind::Tiles, &soup, &Rule::life(), 512);
        shown.expect(1 << 20);
        for round in 0..4 {
            let mut left = 1024;
            while left > 0 {
                left -= shown.advance(left, spent()).generations;
            }
            run(&mut *tiles, 1024);
            assert_eq!(shown.view().snapshot(), tiles.view().snapshot());
            let edited =
                tiles.view().snapshot().union(&soup.translated(round * 800, 1000).unwrap());
            [&mut shown, &mut tiles].into_iter().for_each(|engine| engine.load(&edited).unwrap());
        }
    }
}
