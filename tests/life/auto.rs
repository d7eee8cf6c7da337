//! The default engine: it agrees with both of its parts, picks the right one, and seldom moves.

use proptest::prelude::*;
use vivarium::library::find_built_in;
use vivarium::life::{Budget, EngineKind, Grid, Halt, Limit, Options, Pattern, Rect, Rule};
use vivarium_engine::engine::auto::Auto;
use vivarium_engine::engine::{self, Build, Engine};

use crate::support::{built_in, glider_at, run, seeded, soup};

fn build(kind: EngineKind, pattern: &Pattern, mib: u64) -> Box<dyn Engine> {
    engine::build(pattern, &Rule::life(), &Options { engine: kind, threads: 1, memory_mib: mib })
        .unwrap()
}

fn auto(pattern: &Pattern, mib: u64) -> Auto {
    let mut engine = Auto::new(
        &Rule::life(),
        &Options { engine: EngineKind::Auto, threads: 1, memory_mib: mib },
    );
    engine.load(pattern).unwrap();
    engine
}

/// `part` at every multiple of `2^level`, `2^doublings` times along each axis.
fn field(part: &Pattern, level: u32, doublings: u32) -> Pattern {
    (level..level + doublings).fold(part.clone(), |field, level| {
        let row = field.union(&field.translated(1 << level, 0).unwrap());
        row.union(&row.translated(0, 1 << level).unwrap())
    })
}

#[derive(Clone, Debug)]
enum Move {
    Steps(u32),
    /// Asks for some generations, and gives up after some calls on a spent budget.
    Advance(u128, u32),
    Flip(i64, u64),
    Crop(i64),
    Look,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let generations = prop_oneof![2..40u128, 40..3000u128, Just(1 << 40)];
    let one = prop_oneof![
        2 => (1..40u32).prop_map(Move::Steps),
        6 => (generations, 1..60u32).prop_map(|(wanted, calls)| Move::Advance(wanted, calls)),
        2 => (-200..200i64, any::<u64>()).prop_map(|(x, seed)| Move::Flip(x, seed)),
        1 => (0..300i64).prop_map(Move::Crop),
        2 => Just(Move::Look),
    ];
    prop::collection::vec(one, 4..16)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn auto_tiles_and_hashlife_agree_under_tiny_limits_interruptions_and_edits(
        (side, seed) in (1..300i64, any::<u64>()),
        mib in prop::sample::select(&[1, 2, 64][..]),
        moves in moves(),
    ) {
        let start = soup(-100, -100, side, seed).union(&built_in("Pulsar").translated(700, 0).unwrap());
        let mut auto = auto(&start, mib);
        let mut others =
            [build(EngineKind::Tiles, &start, 64), build(EngineKind::HashLife, &start, 4)];
        for action in moves.into_iter().chain([Move::Look]) {
            let edited = match action {
                Move::Steps(count) => {
                    for _ in 0..count {
                        let turnover = auto.step(Budget::unlimited());
                        for other in &mut others {
                            prop_assert_eq!(&other.step(Budget::unlimited()), &turnover);
                        }
                    }
                    continue;
                }
                Move::Advance(wanted, calls) => {
                    let mut gained = 0;
                    for _ in 0..calls {
                        // Tiles could not follow so long a step.
                        let far = wanted - gained;
                        let ask = if gained > 2000 { far.min(100) } else { far };
                        let progress = auto.advance(ask, Budget::until(&|| true));
                        prop_assert!(!matches!(progress.halt, Some(Halt::Limit(_))));
                        prop_assert!(auto.status().memory_bytes as u64 <= mib << 20);
                        gained += progress.generations;
                    }
                    if gained > 50_000 {
                        run(&mut *others[1], gained);
                        let board = others[1].view().snapshot();
                        others[0].load(&board).unwrap();
                    } else {
                        others.iter_mut().for_each(|other| run(&mut **other, gained));
                    }
                    continue;
                }
                Move::Flip(x, seed) => auto.view().snapshot().symmetric_difference(&soup(x, -x, 24, seed)),
                Move::Crop(x) => auto.view().snapshot().cropped(Rect::new((-x, -x), (x, x))),
                Move::Look => {
                    for other in &mut others {
                        prop_assert_eq!(auto.view().population(), other.view().population());
                        prop_assert_eq!(auto.view().bounds(), other.view().bounds());
                        prop_assert_eq!(auto.view().snapshot(), other.view().snapshot());
                    }
                    continue;
                }
            };
            auto.load(&edited).unwrap();
            others.iter_mut().for_each(|other| other.load(&edited).unwrap());
        }
    }
}

#[test]
fn the_gosper_gun_reaches_generation_2_to_the_40_with_the_population_that_golly_gives() {
    let mut engine = auto(&built_in("Gosper glider gun"), 64);
    (0..100).for_each(|_| assert!(engine.step(Budget::unlimited()).is_ok()));
    assert_eq!(engine.status().kind, EngineKind::Tiles);
    run(&mut engine, (1 << 40) - 100);
    assert_eq!(engine.status().kind, EngineKind::HashLife);
    assert_eq!(engine.view().population(), 183_251_938_004);
}

#[test]
fn a_soup_stays_on_tiles_while_it_thins_out() {
    let mut engine = auto(&soup(0, 0, 256, 1), 64);
    engine.expect(200_000);
    run(&mut engine, 1000);
    assert_eq!((engine.status().kind, engine.moves()), (EngineKind::Tiles, 1));
}

#[test]
fn lasting_chaos_ends_up_on_tiles_after_few_moves() {
    let rule = &"B34/S34".parse::<Rule>().unwrap();
    let start = soup(0, 0, 200, 1);
    let mut engine: Auto =
        Auto::new(rule, &Options { engine: EngineKind::Auto, threads: 1, memory_mib: 256 });
    engine.load(&start).unwrap();
    let (mut on_tiles, mut gained) = (0, 0);
    while gained < 10_000 {
        let progress = engine.advance(1 << 20, Budget::until(&|| true));
        gained += progress.generations;
        on_tiles +=
            if engine.status().kind == EngineKind::Tiles { progress.generations } else { 0 };
    }
    assert!((2..=14).contains(&engine.moves()), "{} moves", engine.moves());
    assert!(on_tiles > gained / 2, "{on_tiles} of {gained} generations");
    let mut tiles = engine::build(
        &start,
        rule,
        &Options { engine: EngineKind::Tiles, threads: 1, memory_mib: 256 },
    )
    .unwrap();
    run(&mut *tiles, gained);
    assert_eq!(engine.view().snapshot(), tiles.view().snapshot());
}

#[test]
fn a_board_that_turns_chaotic_returns_to_tiles() {
    let mut engine = auto(&built_in("Pulsar"), 64);
    run(&mut engine, 1 << 30);
    assert_eq!(engine.status().kind, EngineKind::HashLife);
    for round in 0..40 {
        let edited = engine.view().snapshot().union(&soup(100, 100, 4 * round + 1, 1));
        engine.load(&edited).unwrap();
        (0..20).for_each(|_| assert!(engine.step(Budget::unlimited()).is_ok()));
    }
    assert_eq!(engine.status().kind, EngineKind::Tiles);
}

#[test]
fn a_huge_repetitive_pattern_is_never_unpacked() {
    let blinker = Pattern::from_cells([(4, 5), (5, 5), (6, 5)]).unwrap();
    // The smaller would fit on tiles, in some 130 MiB.
    for doublings in [8, 30] {
        let start = field(&blinker, 6, doublings);
        let mut engine = auto(&start, 2048);
        for _ in 0..50 {
            let turnover = engine.step(Budget::unlimited()).unwrap();
            assert_eq!(turnover.births, 2 << (2 * doublings));
            run(&mut engine, 31);
            assert!(engine.status().memory_bytes < 4 << 20);
        }
        assert_eq!((engine.moves(), engine.view().snapshot()), (0, start));
    }
}

#[test]
fn a_large_and_sparse_board_starts_in_hashlife() {
    let mut random = fastrand::Rng::with_seed(32);
    let places =
        (0..160 * 160).map(|at| [at % 160, at / 160].map(|it| 64 * it + random.i64(4..24)));
    let start = Pattern::from_cells(places.flat_map(|at| glider_at(at, [1, 1]))).unwrap();
    let mut engine = auto(&start, 2048);
    run(&mut engine, 256);
    assert_eq!((engine.moves(), engine.status().kind), (0, EngineKind::HashLife));
    assert_eq!(engine.view().snapshot(), start.translated(64, 64).unwrap());
}

#[test]
fn an_empty_board_gets_to_any_generation() {
    for generations in [1, 30, 1 << 100] {
        let mut engine = auto(&Pattern::new(), 64);
        let mut left = generations;
        for _ in 0..100 {
            left -= engine.advance(left, Budget::until(&|| true)).generations;
        }
        assert_eq!((left, engine.view().population()), (0, 0));
    }
}

#[test]
fn a_bounded_grid_stays_on_tiles() {
    let rule = Rule::life().with_grid(Grid::torus(64, 64));
    let glider = built_in("Glider");
    let mut engine = engine::build(&glider, &rule, &Options::default()).unwrap();
    run(&mut *engine, 256 * 100);
    assert_eq!((engine.status().kind, engine.view().snapshot()), (EngineKind::Tiles, glider));
}

#[test]
fn hashlife_takes_over_when_tiles_run_out_of_memory() {
    let start = built_in("Spacefiller");
    let mut tiles = build(EngineKind::Tiles, &start, 1);
    let mut engine = auto(&start, 1);
    let mut is_full = false;
    // Requests so short never earn a trial.
    for _ in 0..600 {
        is_full |= tiles.advance(8, Budget::unlimited()).halt.is_some();
        run(&mut engine, 8);
    }
    assert!(is_full);
    let mut hashlife = build(EngineKind::HashLife, &start, 64);
    run(&mut *hashlife, 4800);
    assert_eq!(engine.view().snapshot(), hashlife.view().snapshot());
}

#[test]
fn a_board_too_large_for_both_engines_stays_intact() {
    let start = soup(0, 0, 3000, 1);
    let mut engine = auto(&start, 1);
    for generations in [1, 1 << 40] {
        let progress = engine.advance(generations, Budget::unlimited());
        assert!(matches!(progress.halt, Some(Halt::Limit(Limit::Memory { mib: 1, .. }))));
        assert_eq!((progress.generations, engine.view().snapshot()), (0, start.clone()));
    }
}

#[test]
fn short_requests_reach_hashlife_only_if_many_are_expected() {
    let gun = &find_built_in("gosper-glider-gun").unwrap().pattern;
    let [told, untold] = [1 << 30, 0].map(|expected| {
        let mut engine = auto(gun, 256);
        engine.expect(expected);
        (0..8).for_each(|_| run(&mut engine, 64));
        (engine.status().kind, engine.view().snapshot())
    });
    assert_eq!((told.0, untold.0), (EngineKind::HashLife, EngineKind::Tiles));
    assert_eq!(told.1, untold.1);
}
