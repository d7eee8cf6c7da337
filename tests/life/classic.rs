//! The seven classic engines, and every engine against the others.

use proptest::prelude::*;
use vivarium::life::{
    Budget, Cell, EngineKind, Grid, Halt, Limit, Options, Pattern, Rect, Rule, Simulation,
};

use crate::reference;
use crate::support::seeded;

const DENSE: [EngineKind; 5] = [
    EngineKind::Naive,
    EngineKind::InPlaceStates,
    EngineKind::InPlaceBits,
    EngineKind::NearLive,
    EngineKind::VLife,
];
const SPARSE: [EngineKind; 2] = [EngineKind::Gridless, EngineKind::GridlessOnce];

fn classics() -> impl Iterator<Item = EngineKind> {
    DENSE.into_iter().chain(SPARSE)
}

fn options(engine: EngineKind) -> Options {
    Options { engine, ..Options::default() }
}

fn start(engine: EngineKind, pattern: &Pattern, grid: Grid) -> Simulation {
    Simulation::with_options(pattern, &Rule::life().with_grid(grid), options(engine)).unwrap()
}

/// It moves one cell right and one down every four generations.
fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap()
}

/// Any B/S rule, on an endless board, a plane, or a strip.
fn any_rule() -> impl Strategy<Value = Rule> {
    let digits =
        |set: u16| (0..9u8).filter(move |n| set >> n & 1 == 1).map(|n| char::from(b'0' + n));
    let text = (0..512u16, 0..512u16).prop_map(move |(birth, survival)| {
        let [birth, survival] = [birth & !1, survival].map(|set| String::from_iter(digits(set)));
        format!("B{birth}/S{survival}")
    });
    let side = || prop_oneof![2 => Just(0), 3 => 1..70u32];
    (prop_oneof![Just("B3/S23".to_owned()), text], side(), side()).prop_map(
        |(text, width, height)| text.parse::<Rule>().unwrap().with_grid(Grid::plane(width, height)),
    )
}

fn any_soup() -> impl Strategy<Value = Pattern> {
    let corner = || (-14..14i64, -14..14i64);
    (corner(), corner(), 0.0..0.8, any::<u64>())
        .prop_map(|(a, b, density, seed)| Pattern::random(Rect::new(a, b), density, seed).unwrap())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_engine_agrees_with_the_others_and_with_the_rules(
        soup in any_soup(),
        rule in any_rule(),
        strides in prop::collection::vec(prop_oneof![Just(1), 2..14u128], 1..5),
    ) {
        let able = |&&engine: &&_| !matches!(engine, EngineKind::HashLife | EngineKind::StreamLife) || !rule.grid().is_bounded();
        let mut simulations: Vec<_> = (EngineKind::ALL.iter().filter(able))
            .map(|&engine| Simulation::with_options(&soup, &rule, options(engine)).unwrap())
            .collect();
        let mut expected = soup.cropped(rule.grid().area());
        for stride in strides {
            let before = expected.clone();
            (0..stride).for_each(|_| expected = reference::next(&expected, &rule).unwrap());
            let changes = [expected.difference(&before), before.difference(&expected)];
            let changes = (stride == 1).then(|| changes.map(|cells| cells.population()));
            for simulation in &mut simulations {
                simulation.run(stride).unwrap();
                let (engine, statistics) = (simulation.options().engine, simulation.statistics());
                prop_assert_eq!(&simulation.pattern(), &expected, "{:?}", engine);
                prop_assert_eq!(statistics.population, expected.population(), "{:?}", engine);
                prop_assert_eq!(statistics.last.map(|last| [last.births, last.deaths]), changes);
            }
        }
    }

    #[test]
    fn every_cell_that_changes_was_examined(soup in any_soup(), rule in any_rule()) {
        for engine in classics() {
            let mut simulation = Simulation::with_options(&soup, &rule, options(engine)).unwrap();
            simulation.run(3).unwrap();
            simulation.watch_work(true);
            let (before, examined) = (simulation.pattern(), simulation.cells_examined());
            simulation.run(1).unwrap();
            let (work, examined) = (simulation.work(), simulation.cells_examined() - examined);
            prop_assert!(simulation.pattern().symmetric_difference(&before).difference(&work).is_empty());
            let repeats = matches!(engine, EngineKind::NearLive | EngineKind::Gridless);
            prop_assert!(examined == work.population() || (repeats && examined > work.population()));
        }
    }
}

#[test]
fn switching_engine_in_mid_run_changes_nothing() {
    let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]).unwrap();
    let mut simulation = start(EngineKind::Naive, &r_pentomino, Grid::ENDLESS);
    for &engine in EngineKind::ALL.iter().cycle().take(38) {
        simulation.run(29).unwrap();
        simulation.set_options(options(engine)).unwrap();
    }
    simulation.run(1).unwrap();
    assert_eq!((simulation.generation(), simulation.population()), (1103, 116));
}

#[test]
fn the_in_place_engines_allocate_nothing_while_stepping_a_bounded_board() {
    let grid = Grid::plane(64, 48);
    let soup = Pattern::random(grid.area(), 0.4, 1).unwrap();
    let allocations = |engine| {
        let mut simulation = start(engine, &soup, grid);
        let stepping = || [1, 1, 100, 1].into_iter().for_each(|n| simulation.run(n).unwrap());
        allocation_counter::measure(stepping).count_total
    };
    assert_eq!(allocations(EngineKind::InPlaceStates), 0);
    assert_eq!(allocations(EngineKind::InPlaceBits), 0);
    assert_ne!(allocations(EngineKind::Gridless), 0, "the counter counts");
}

#[test]
fn each_engine_examines_what_its_algorithm_says() {
    let blinker = Pattern::from_cells([(2, 3), (3, 3), (4, 3)]).unwrap();
    let block = Pattern::filled(Rect::new((-13, -13), (-12, -12)));
    // Cells examined with repeats, and without.
    for (engine, expected) in [
        (EngineKind::Naive, (32 * 32, 32 * 32)),
        (EngineKind::InPlaceStates, (32 * 32, 32 * 32)),
        (EngineKind::InPlaceBits, (32 * 32, 32 * 32)),
        (EngineKind::NearLive, (7 * 9, 15 + 16)),
        (EngineKind::Gridless, (7 * 9, 15 + 16)),
        (EngineKind::GridlessOnce, (15 + 16, 15 + 16)),
        (EngineKind::VLife, (8 * 8, 8 * 8)),
    ] {
        let mut simulation = start(engine, &blinker.union(&block), Grid::plane(32, 32));
        simulation.run(1).unwrap();
        assert!(simulation.work().is_empty());
        simulation.watch_work(true);
        let before = simulation.cells_examined();
        simulation.run(1).unwrap();
        let found = (simulation.cells_examined() - before, simulation.work().population());
        assert_eq!(found, expected, "{engine:?}");
    }
}

#[test]
fn a_board_follows_a_glider_in_slices_of_time() {
    for engine in classics() {
        let mut simulation = start(engine, &glider(), Grid::plane(100_000, 0));
        let mut slices = 0;
        while simulation.generation() < 4000 {
            let left = 4000 - simulation.generation();
            assert!(simulation.advance(left, Budget::until(&|| true)).generations > 0);
            slices += 1;
        }
        assert_eq!(simulation.pattern(), glider().translated(1000, 1000).unwrap());
        assert!(slices > 100 && simulation.memory_bytes() < 10_000, "{engine:?}");
    }
}

#[test]
fn a_refused_engine_leaves_the_previous_one_at_work() {
    let refusal = |engine, pattern: &Pattern, grid| {
        let mut simulation = start(EngineKind::Auto, pattern, grid);
        let refusal = simulation.set_options(options(engine)).unwrap_err();
        assert_eq!(
            (simulation.options().engine, &simulation.pattern()),
            (EngineKind::Auto, pattern)
        );
        refusal
    };
    let far_apart = glider().union(&glider().translated(5000, 5000).unwrap());
    let crowded = Pattern::filled(Rect::new((0, 0), (2999, 2999)));
    for engine in classics() {
        let torus = refusal(engine, &glider(), Grid::torus(20, 20));
        assert!(matches!(torus, Limit::UnsupportedRule { .. }));
        assert!(matches!(refusal(engine, &crowded, Grid::ENDLESS), Limit::Oversized { .. }));
    }
    for engine in DENSE {
        assert!(matches!(refusal(engine, &far_apart, Grid::ENDLESS), Limit::Oversized { .. }));
    }
    for engine in SPARSE {
        start(engine, &far_apart, Grid::ENDLESS).run(4).unwrap();
    }
}

#[test]
fn a_board_that_cannot_grow_stops_at_a_whole_generation() {
    let block = Pattern::filled(Rect::new((-800, -800), (-799, -799)));
    let mut options = options(EngineKind::VLife);
    options.memory_mib = 1;
    let mut simulation =
        Simulation::with_options(&glider().union(&block), &Rule::life(), options).unwrap();
    let progress = simulation.advance(10_000, Budget::unlimited());
    assert!(matches!(progress.halt, Some(Halt::Limit(Limit::Memory { mib: 1, .. }))));

    let mut expected = start(EngineKind::Gridless, &glider().union(&block), Grid::ENDLESS);
    expected.run(progress.generations).unwrap();
    assert!(progress.generations > 0);
    assert_eq!(simulation.pattern(), expected.pattern());
}

#[test]
fn the_coordinate_limit_is_not_a_dead_edge() {
    for engine in classics() {
        let near_the_end = glider().translated(Cell::LIMIT - 40, -Cell::LIMIT + 40).unwrap();
        let mut simulation = start(engine, &near_the_end, Grid::ENDLESS);
        assert!(matches!(simulation.run(1000), Err(Limit::Coordinates)));
        assert_eq!(simulation.population(), 5);
    }
}

#[test]
fn an_engine_is_serialised_by_its_name() {
    for &engine in EngineKind::ALL {
        assert_eq!(serde_json::json!(engine), engine.name());
        assert_eq!(serde_json::from_value::<EngineKind>(engine.name().into()).unwrap(), engine);
    }
    assert!(serde_json::from_value::<EngineKind>("quicklife".into()).is_err());
}
