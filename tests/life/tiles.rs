//! The tile engine against the plain reference, on every instruction set that the machine has.

use proptest::prelude::*;
use vivarium::life::{
    Budget, Cell, EngineKind, Grid, Halt, Limit, Options, Pattern, Rect, Rule, Simulation,
};
use vivarium_engine::engine::Engine;
use vivarium_engine::engine::kernel::Simd;
use vivarium_engine::engine::tiles::Tiles;
use vivarium_engine::raster::Raster;

use crate::reference;
use crate::support::{seeded, soup};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn cells(cells: &[(i64, i64)]) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

fn options(threads: usize, memory_mib: u64) -> Options {
    Options { engine: EngineKind::Tiles, threads, memory_mib }
}

fn simulation(pattern: &Pattern) -> Simulation {
    Simulation::with_options(pattern, &Rule::life(), options(1, 256)).unwrap()
}

fn later(pattern: &Pattern, rule: &Rule, generations: u128) -> Pattern {
    (0..generations).fold(pattern.clone(), |pattern, _| reference::next(&pattern, rule).unwrap())
}

#[derive(Clone, Debug)]
enum Move {
    Step,
    Advance(u128),
    Flip(Pattern),
    Erase(Rect),
}

fn patch() -> impl Strategy<Value = Pattern> {
    let blinker = cells(&[(0, 0), (1, 0), (2, 0)]);
    (-60..60i64, -60..60i64, 0..4, 1..14i64, any::<u64>()).prop_map(
        move |(x, y, kind, side, seed)| match kind {
            0 => blinker.translated(x, y).unwrap(),
            1 => cells(&GLIDER).translated(x, y).unwrap(),
            _ => soup(x, y, side, seed),
        },
    )
}

fn moves(longest: u128) -> impl Strategy<Value = Vec<(Move, bool)>> {
    let corner = || (-60..60i64, -60..60i64);
    let one = prop_oneof![
        4 => Just(Move::Step),
        4 => (2..=longest).prop_map(Move::Advance),
        1 => Just(Move::Advance(8)),
        2 => patch().prop_map(Move::Flip),
        1 => (corner(), corner()).prop_map(|(a, b)| Move::Erase(Rect::new(a, b))),
    ];
    prop::collection::vec((one, any::<bool>()), 1..14)
}

fn rule() -> impl Strategy<Value = Rule> {
    let digits = |set: u16, most| {
        (0..=most).filter(|n| set >> n & 1 == 1).map(|n: u16| n.to_string()).collect::<String>()
    };
    let neighbourhood = prop::sample::select(&[("", 8), ("", 8), ("H", 6), ("V", 4)][..]);
    let counting = (any::<u16>(), any::<u16>(), neighbourhood).prop_map(
        move |(birth, survival, (suffix, most))| {
            format!("B{}/S{}{suffix}", digits(birth & !1, most), digits(survival, most))
        },
    );
    let base64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let letter = |count| prop::sample::select(&base64[..count]).prop_map(char::from);
    // A first letter under 32 keeps empty space empty.
    let table = (letter(32), prop::collection::vec(letter(64), 84))
        .prop_map(|(first, rest)| format!("MAP{first}{}A", String::from_iter(rest)));
    prop_oneof![4 => counting, 1 => table, 1 => Just("B3/S2-i34q".to_owned())]
        .prop_map(|text| text.parse().unwrap())
}

fn grid() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![1 => Just(0), 2 => 1..12u32, 3 => 90..116u32, 2 => 12..150u32];
    prop_oneof![
        Just(Grid::ENDLESS),
        (side(), side()).prop_map(|(width, height)| Grid::plane(width, height)),
        (side(), side()).prop_map(|(width, height)| Grid::torus(width, height)),
    ]
}

/// Plays the moves on an engine for each instruction set. A move that is marked is followed by a
/// look at everything; the others are not, so that changes pile up unseen.
fn follows_the_reference(rule: &Rule, start: &[Pattern], moves: &[(Move, bool)]) {
    let area = rule.grid().area();
    let mut expected = start.iter().fold(Pattern::new(), |all, part| all.union(part)).cropped(area);
    let mut engines: Vec<_> =
        Simd::available().map(|simd| Tiles::with_simd(rule, &options(1, 64), simd)).collect();
    engines.iter_mut().for_each(|engine| engine.load(&expected).unwrap());
    for (action, look) in moves.iter().chain([&(Move::Step, true)]) {
        let before = expected.clone();
        expected = match action {
            Move::Step => later(&before, rule, 1),
            Move::Advance(generations) => later(&before, rule, *generations),
            Move::Flip(patch) => before.symmetric_difference(patch).cropped(area),
            Move::Erase(area) => before.difference(&Pattern::filled(*area)),
        };
        for engine in &mut engines {
            match action {
                Move::Step => {
                    let turnover = engine.step(Budget::unlimited()).unwrap();
                    assert_eq!(turnover.births, expected.difference(&before).population());
                    assert_eq!(turnover.deaths, before.difference(&expected).population());
                }
                Move::Advance(generations) => {
                    assert_eq!(
                        engine.advance(*generations, Budget::unlimited()).generations,
                        *generations
                    );
                }
                _ => engine.load(&expected).unwrap(),
            }
            if *look {
                assert_eq!(engine.view().population(), expected.population());
                assert_eq!(engine.view().bounds(), expected.bounds());
                assert_eq!(engine.view().snapshot(), expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn lone_specks_follow_the_reference_under_any_rule(
        rule in prop_oneof![Just(Rule::life()), rule()],
        specks in prop::collection::vec((-60..60i64, -60..60i64, 1..6i64, any::<u64>()), 1..4),
    ) {
        let start: Vec<_> = specks.iter().map(|&(x, y, side, seed)| soup(x, y, side, seed)).collect();
        follows_the_reference(&rule, &start, &[(Move::Advance(8), true), (Move::Advance(16), true)]);
    }

    #[test]
    fn life_follows_the_reference_through_steps_and_edits(
        grid in grid(),
        start in prop::collection::vec(patch(), 1..8),
        moves in moves(50),
    ) {
        follows_the_reference(&Rule::life().with_grid(grid), &start, &moves);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_rule_follows_the_reference(
        rule in rule(),
        grid in grid(),
        start in prop::collection::vec(patch(), 1..3),
        moves in moves(12),
    ) {
        follows_the_reference(&rule.with_grid(grid), &start, &moves[..moves.len().min(7)]);
    }

    #[test]
    fn tiles_paint_what_their_pattern_paints(
        start in prop::collection::vec(patch(), 1..8),
        corner in (-300..60i64, -300..60i64),
        side in 0..400i64,
        scale in 0..8u32,
    ) {
        let far = soup(1000, -2000, 400, 1);
        let mut simulation = simulation(&start.iter().fold(far, |all, part| all.union(part)));
        simulation.run(11).unwrap();
        let area = Rect::new(corner, (corner.0 + (side << scale), corner.1 + side));
        let (mut painted, mut expected) = (Raster::default(), Raster::default());
        simulation.paint(&mut painted, area, scale);
        expected.reset(area, scale);
        expected.add_pattern(&simulation.pattern());
        prop_assert_eq!(painted.texels(), expected.texels());
    }
}

#[test]
fn methuselahs_end_as_published() {
    let r_pentomino = cells(&[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
    let acorn = cells(&[(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)]);
    let diehard = cells(&[(6, 0), (0, 1), (1, 1), (1, 2), (5, 2), (6, 2), (7, 2)]);
    for simd in Simd::available() {
        let population = |pattern, generations| {
            let mut engine = Tiles::with_simd(&Rule::life(), &options(1, 64), simd);
            engine.load(pattern).unwrap();
            assert_eq!(engine.advance(generations, Budget::unlimited()).halt, None);
            engine.view().population()
        };
        assert_eq!(population(&r_pentomino, 1103), 116);
        assert_eq!(population(&acorn, 5206), 633);
        assert_ne!(population(&diehard, 129), 0);
        assert_eq!(population(&diehard, 130), 0);
    }
}

#[test]
fn a_glider_flies_in_constant_memory() {
    let mut simulation = simulation(&cells(&GLIDER));
    let start = simulation.memory_bytes();
    simulation.run(10_000_000).unwrap();
    // Short steps cannot leap, so here every tile on the way is made and freed.
    (0..20_000).for_each(|round| simulation.run(if round % 2 == 0 { 1 } else { 19 }).unwrap());
    assert_eq!(simulation.pattern(), cells(&GLIDER).translated(2_550_000, 2_550_000).unwrap());
    assert!(simulation.memory_bytes() <= 4 * start, "{}", simulation.memory_bytes());
}

#[test]
fn a_sleeping_board_leaps_any_count() {
    let blinker = cells(&[(46, 0), (47, 0), (48, 0)]);
    let mut simulation = simulation(&blinker);
    simulation.run((1 << 100) + 1).unwrap();
    assert_eq!(simulation.pattern(), cells(&[(47, -1), (47, 0), (47, 1)]));

    simulation.run(3).unwrap();
    let examined = simulation.cells_examined();
    simulation.run(1).unwrap();
    assert_eq!(simulation.cells_examined(), examined);
    assert_eq!(simulation.statistics().last.map(|last| (last.births, last.deaths)), Some((2, 2)));
}

#[test]
fn threads_and_interruptions_change_nothing() {
    let start = soup(-700, -700, 1400, 7);
    let mut plain = simulation(&start);
    plain.run(43).unwrap();
    for threads in [1, 2, 5] {
        let mut simulation =
            Simulation::with_options(&start, &Rule::life(), options(threads, 64)).unwrap();
        while simulation.generation() < 43 {
            let left = 43 - simulation.generation();
            let _ = simulation.advance(left, Budget::until(&|| true));
        }
        assert_eq!(simulation.pattern(), plain.pattern());
    }
}

/// Single steps take no long stride, so they reuse no window.
#[test]
fn windows_that_come_back_give_what_stepping_them_gives() {
    let (start, rule) = (soup(-200, -200, 400, 3), "B2-a/S12".parse().unwrap());
    let board = |threads| Simulation::with_options(&start, &rule, options(threads, 256)).unwrap();
    let mut stepped = board(1);
    (0..6000).for_each(|_| stepped.run(1).unwrap());
    for threads in [1, 3] {
        let mut strode = board(threads);
        strode.run(6000).unwrap();
        assert_eq!(strode.pattern(), stepped.pattern());
    }
}

#[test]
fn a_pass_that_is_cut_short_leaves_the_board_readable_and_editable() {
    let start = soup(-700, -700, 1400, 8);
    let edited = start.union(&soup(-20, -20, 40, 9));
    let mut plain = simulation(&edited);
    plain.run(2).unwrap();

    let mut simulation = simulation(&start);
    for generations in [8, 1] {
        let progress = simulation.advance(generations, Budget::until(&|| true));
        assert_eq!((progress.generations, progress.halt), (0, Some(Halt::OutOfTime)));
        assert_eq!(simulation.pattern(), start);
        assert_eq!(simulation.population(), start.population());
    }
    simulation.set_pattern(&edited).unwrap();
    simulation.run(2).unwrap();
    assert_eq!(simulation.pattern(), plain.pattern());
}

#[test]
fn the_memory_limit_stops_growth_with_the_board_intact() {
    let rule: Rule = "B1/S012345678".parse().unwrap();
    let seed = cells(&[(0, 0)]);
    let mut tight = Simulation::with_options(&seed, &rule, options(1, 1)).unwrap();
    assert!(matches!(tight.run(100_000), Err(Limit::Memory { mib: 1, .. })));
    assert!(tight.memory_bytes() <= 1 << 20);

    let mut roomy = Simulation::with_options(&seed, &rule, options(1, 64)).unwrap();
    roomy.run(tight.generation()).unwrap();
    assert_eq!(tight.pattern(), roomy.pattern());
    tight.set_pattern(&seed).unwrap();
    tight.run(9).unwrap();
    assert_eq!(tight.pattern(), later(&seed, &rule, 9));
}

#[test]
fn a_pattern_too_large_for_tiles_is_refused() {
    let mut simulation = simulation(&cells(&GLIDER));
    let field = Pattern::filled(Rect::new((0, 0), (1 << 40, 1 << 40)));
    assert!(matches!(simulation.set_pattern(&field), Err(Limit::Memory { mib: 256, .. })));
    simulation.run(4).unwrap();
    assert_eq!(simulation.pattern(), cells(&GLIDER).translated(1, 1).unwrap());
}

#[test]
fn a_glider_stops_at_the_coordinate_limit() {
    let backwards = cells(&GLIDER.map(|(x, y)| (-x, -y)));
    for (glider, place) in [(cells(&GLIDER), Cell::LIMIT - 3000), (backwards, 3000 - Cell::LIMIT)] {
        let mut expected = glider.translated(place, 5).unwrap();
        let mut simulation = simulation(&expected);
        assert!(matches!(simulation.run(1 << 40), Err(Limit::Coordinates)));
        expected = later(&expected, &Rule::life(), simulation.generation());
        assert_eq!(simulation.pattern(), expected);
        assert!(matches!(reference::next(&expected, &Rule::life()), Err(Limit::Coordinates)));
    }
}

#[test]
fn work_covers_what_moves_and_not_what_sleeps() {
    let block = cells(&[(500, 0), (501, 0), (500, 1), (501, 1)]);
    let mut simulation = simulation(&cells(&GLIDER).union(&block));
    simulation.watch_work(true);
    (0..5).for_each(|_| simulation.run(1).unwrap());
    assert_eq!(simulation.pattern().difference(&simulation.work()), block);
}
