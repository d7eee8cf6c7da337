//! Identification and census. Apgcodes are lifelib's, and lifespans are the published ones.

use vivarium::life::analysis::{Census, GaveUp, Kind, census, census_async, identify, object_at};
use vivarium::life::{Cell, Grid, Options, Pattern, Rect, Rule, Scene, Simulation, Transform};
use vivarium_analysis::{Fate, Reason, Watcher, connected, window_at};
use vivarium_engine::job::finish;

use crate::support::glider_at;

pub const GLIDER: &str = ".O./..O/OOO";
pub const LIGHTWEIGHT: &str = ".O..O/O..../O...O/OOOO.";
pub const PENTADECATHLON: &str = "..O....O../OO.OOOO.OO/..O....O..";
pub const R_PENTOMINO: &str = ".OO/OO./.O.";
const HEAVYWEIGHT: &str = "...OO../.O....O/O....../O.....O/OOOOOO.";
const BLOCK: &str = "OO/OO";
const PULSAR: &str = "..OOO...OOO//O....O.O....O/O....O.O....O/O....O.O....O/..OOO...OOO//\
    ..OOO...OOO/O....O.O....O/O....O.O....O/O....O.O....O//..OOO...OOO";
const PULSAR_CODE: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const GUN: &str = "........................O/......................O.O/\
    ............OO......OO............OO/...........O...O....OO............OO/\
    OO........O.....O...OO/OO........O...O.OO....O.O/..........O.....O.......O/\
    ...........O...O/............OO";
const QUEEN_BEE_SHUTTLE: &str = ".........O/.......O.O/......O.O/OO...O..O...........OO/\
    OO....O.O...........OO/.......O.O/.........O";

const OBJECTS: &[(&str, &str)] = &[
    (GLIDER, "xq4_153"),
    (LIGHTWEIGHT, "xq4_6frc"),
    (HEAVYWEIGHT, "xq4_27deee6"),
    (".OO./O..O/.OO.", "xs6_696"),
    ("OO../O..O/..OO", "xs6_39c"),
    (".OOO/OOO.", "xp2_7e"),
    ("OO../OO../..OO/..OO", "xp2_318c"),
    (PENTADECATHLON, "xp15_4r4z4r4"),
    (PULSAR, PULSAR_CODE),
];

/// Rows of `.` and `O`, with `/` between them.
pub fn drawn(rows: &str) -> Pattern {
    let cells = (0..).zip(rows.split('/')).flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|&(_, mark)| mark == 'O').map(move |(x, _)| (x, y))
    });
    Pattern::from_cells(cells).unwrap()
}

pub fn after(pattern: &Pattern, rule: &Rule, generations: u128) -> Pattern {
    let mut simulation = Simulation::new(pattern, rule).unwrap();
    simulation.run(generations).unwrap();
    simulation.pattern()
}

fn at(rows: &str, x: i64, y: i64) -> Pattern {
    drawn(rows).translated(x, y).unwrap()
}

fn life() -> Rule {
    Rule::life()
}

fn code(pattern: &Pattern, rule: &Rule) -> Option<String> {
    identify(pattern, rule).unwrap().apgcode().map(str::to_owned)
}

fn counts(census: &Census) -> Vec<(usize, &str)> {
    let tallies = census.tallies().iter();
    tallies.map(|tally| (tally.count(), tally.identity().apgcode().unwrap())).collect()
}

/// Checks that the objects are the board, then and later, and that they were not a step earlier.
fn assert_exact(start: &Pattern, rule: &Rule, census: &Census) {
    let settled_at = census.settled_at().expect("it settles");
    let foretold = |time: i128| {
        let objects = census.tallies().iter().flat_map(|tally| tally.objects());
        let live = objects.flat_map(|object| object.cells_at(time));
        let mut cells: Vec<_> = live.map(|it| it.cell).collect();
        cells.sort();
        cells
    };
    let listed = |board: &Pattern| {
        let mut cells: Vec<_> = board.cells().collect();
        cells.sort();
        cells
    };
    let mut board = start.clone();
    if settled_at > 0 {
        board = after(start, rule, settled_at - 1);
        assert_ne!(foretold(-1), listed(&board), "it had settled earlier");
        board = after(&board, rule, 1);
    }
    assert_eq!(*census.pattern(), board);
    assert_eq!(foretold(0), listed(&board));
    assert_eq!(foretold(1001), listed(&after(&board, rule, 1001)));
}

#[test]
fn every_phase_and_orientation_has_the_same_apgcode() {
    for (rows, apgcode) in OBJECTS {
        for (generation, transform) in (0..15).zip(Transform::ALL.iter().cycle()) {
            let phase = after(&drawn(rows), &life(), generation).transformed(*transform).unwrap();
            assert_eq!(code(&phase, &life()).as_deref(), Some(*apgcode), "{transform:?}");
        }
    }
}

#[test]
fn identify_gives_kind_period_and_speed() {
    let describe = |rows| {
        let identity = identify(&drawn(rows), &life()).unwrap();
        let motion = identity.motion();
        let steps = motion.map(|motion| (motion.period, motion.dx, motion.dy));
        (identity.kind(), steps, motion.and_then(|motion| motion.speed()).unwrap_or_default())
    };
    assert_eq!(describe(GLIDER), (Kind::Spaceship, Some((4, 1, 1)), "c/4".into()));
    assert_eq!(describe(LIGHTWEIGHT), (Kind::Spaceship, Some((4, -2, 0)), "c/2".into()));
    assert_eq!(describe(PULSAR), (Kind::Oscillator, Some((3, 0, 0)), String::new()));
    assert_eq!(describe(BLOCK), (Kind::StillLife, Some((1, 0, 0)), String::new()));
    assert_eq!(describe("OO/O."), (Kind::Unsettled, None, String::new()));
    assert_eq!(describe(""), (Kind::Empty, None, String::new()));
}

#[test]
fn wide_gaps_are_spelled_and_oversized_objects_are_not() {
    let pair = |gap: i64| code(&drawn(BLOCK).union(&at(BLOCK, 2 + gap, 0)), &life()).unwrap();
    assert_eq!([2, 3, 4].map(pair), ["xs8_33w33", "xs8_33x33", "xs8_33z66"]);
    assert_eq!([39, 40, 100].map(pair), ["xs8_33yz33", "xs8_33yz033", "xs8_33yzyzyi33"]);
    assert_eq!(pair(1 << 61), "ov_s8");
}

#[test]
fn every_cell_of_every_phase_leads_to_its_whole_object() {
    let ash = at(BLOCK, 24, 3).union(&at("OOO", -14, 20)).union(&at(R_PENTOMINO, 500, 500));
    for (rows, _) in OBJECTS {
        for generation in 0..15 {
            let object = after(&drawn(rows), &life(), generation);
            let board = object.union(&ash);
            for cell in object.cells() {
                let found = object_at(&board, &life(), cell);
                assert_eq!(found.as_ref(), Some(&object), "{rows} at {generation}, {cell:?}");
            }
        }
    }
    assert_eq!(object_at(&ash, &life(), Cell::new(501, 501)), None);
    assert_eq!(object_at(&ash, &life(), Cell::new(0, 0)), None);
}

#[test]
fn finding_an_object_ignores_the_size_of_the_board() {
    let field = Pattern::filled(Rect::new((100, 100), (1 << 40, 1 << 40)));
    let board = field.union(&drawn("OO.OO/OO.OO"));
    assert_eq!(object_at(&board, &life(), Cell::new(3, 0)), Some(at(BLOCK, 3, 0)));
    assert_eq!(object_at(&board, &life(), Cell::new(1 << 30, 1 << 30)), None);
    assert!(matches!(census(&board, &life()).unwrap().gave_up(), Some(GaveUp::Crowded { .. })));
}

#[test]
fn the_r_pentomino_settles_at_1103() {
    let ash = census(&drawn(R_PENTOMINO), &life()).unwrap();
    assert_eq!((ash.settled_at(), ash.pattern().population()), (Some(1103), 116));
    let (block, glider, blinker, beehive) = ("xs4_33", "xq4_153", "xp2_7", "xs6_696");
    let (boat, ship, loaf) = ("xs5_253", "xs6_356", "xs7_2596");
    assert_eq!(
        counts(&ash),
        [(8, block), (6, glider), (4, blinker), (4, beehive), (1, boat), (1, ship), (1, loaf)]
    );
}

#[test]
fn the_acorn_settles_at_5206() {
    let ash = census(&drawn(".O/...O/OO..OOO"), &life()).unwrap();
    assert_eq!((ash.settled_at(), ash.pattern().population()), (Some(5206), 633));
    let (barge, pond, mango) = ("xs6_25a4", "xs8_6996", "xs8_69ic");
    let common = [(41, "xp2_7"), (34, "xs4_33"), (30, "xs6_696"), (13, "xq4_153"), (8, "xs5_253")];
    let rare = [(5, "xs7_2596"), (3, "xs6_356"), (2, barge), (2, pond), (1, mango)];
    assert_eq!(counts(&ash), [common, rare].concat());
}

#[test]
fn diehard_dies_out_at_130() {
    let ash = census(&drawn("......O/OO/.O...OOO"), &life()).unwrap();
    assert_eq!((ash.settled_at(), counts(&ash)), (Some(130), vec![]));
}

#[test]
fn an_object_counts_once_in_every_phase() {
    for (rows, apgcode) in OBJECTS {
        for generation in 0..15 {
            let ash = census(&after(&drawn(rows), &life(), generation), &life()).unwrap();
            assert_eq!((ash.settled_at(), counts(&ash)), (Some(0), vec![(1, *apgcode)]));
        }
    }
}

#[test]
fn neighbours_count_apart_unless_one_needs_the_other() {
    let count = |rows| census(&drawn(rows), &life()).unwrap();
    assert_eq!(counts(&count("OO.OO/OO.OO")), [(2, "xs4_33")]);
    assert_eq!(counts(&count(".O./OOO")), [(4, "xp2_7")], "a traffic light");
    assert_eq!(counts(&count("OO/OO//OOOO/O..O")), [(1, "xs10_32qr")], "a block on a table");
    let shuttle = count(QUEEN_BEE_SHUTTLE);
    assert_eq!((shuttle.settled_at(), shuttle.tallies().len()), (Some(0), 1));
    assert_eq!(shuttle.tallies()[0].identity().motion().unwrap().period, 30);
}

#[test]
fn a_distant_collision_is_waited_for() {
    let start = drawn(GLIDER).union(&at(BLOCK, 2000, 2000));
    let ash = census(&start, &life()).unwrap();
    assert!(ash.settled_at() > Some(7980));
    assert_exact(&start, &life(), &ash);
}

#[test]
fn ten_thousand_gliders_among_as_many_blocks_are_counted_unless_one_will_hit() {
    let glider = |at: i64| glider_at([40 * at, 0], [1, 1]);
    let block = |(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
    let blocks = (0..10_000).flat_map(|at| block((40 * at + 1020, 1000)));
    let board = Pattern::from_cells((0..10_000).flat_map(glider).chain(blocks)).unwrap();
    let clear = census(&board, &life()).unwrap();
    assert_eq!(clear.settled_at(), Some(0));
    assert_eq!(counts(&clear), [(10_000, "xq4_153"), (10_000, "xs4_33")]);

    let some = board.cropped(Rect::new((-9, -9), (4000, 2000)));
    let in_the_way = some.union(&Pattern::from_cells(block((40 * 50 + 300, 300))).unwrap());
    assert!(census(&in_the_way, &life()).unwrap().settled_at() > Some(1000));
}

#[test]
fn a_near_miss_does_not_count_as_unsettled() {
    let ash = census(&drawn(GLIDER).union(&at(BLOCK, 107, 100)), &life()).unwrap();
    assert_eq!((ash.settled_at(), counts(&ash)), (Some(0), vec![(1, "xq4_153"), (1, "xs4_33")]));
}

#[test]
fn a_gun_never_settles_but_one_with_an_eater_does() {
    let scene = Scene::new(drawn(GUN));
    let run = finish(async |cx| census_async(&scene, 3000, Options::default(), cx).await).unwrap();
    assert!(matches!(run.gave_up(), Some(GaveUp::Restless { generation: 3000, .. })));
    assert_eq!((run.settled_at(), run.tallies().len()), (None, 0));

    let caught = scene.pattern.union(&at("OO/O.O/..O/..OO", 34, 20));
    let ash = census(&caught, &life()).unwrap();
    assert_eq!(ash.tallies().len(), 1);
    assert_eq!(ash.tallies()[0].identity().motion().unwrap().period, 30);
    assert_exact(&caught, &life(), &ash);
}

#[test]
fn a_census_gives_up_when_stepping_costs_too_much() {
    // This rule boils for ever, and a torus keeps the population far below the other limits.
    let rule: Rule = "B34/S34-k:T256,256".parse().unwrap();
    let mut random = fastrand::Rng::with_seed(13);
    let soup = (0..256 * 256).map(|at| (at % 256 - 128, at / 256 - 128));
    let soup = Pattern::from_cells(soup.filter(|_| random.bool())).unwrap();
    let run = census(&soup, &rule).unwrap();
    assert!(matches!(run.gave_up(), Some(GaveUp::Costly { .. })), "{:?}", run.gave_up());
    assert_eq!((run.settled_at(), run.tallies().len()), (None, 0));
}

fn soups_add_up(rule: &Rule, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let soup = Pattern::random(Rect::new((-8, -8), (7, 7)), 0.5, seed).unwrap();
        let ash = census(&soup, rule).unwrap();
        assert_eq!(ash.gave_up(), None, "seed {seed} under {rule}");
        assert_exact(&soup, rule, &ash);
    }
}

#[test]
fn the_objects_of_200_soups_add_up_to_their_boards() {
    soups_add_up(&life(), 0..200);
}

#[test]
fn soups_add_up_under_other_rules_and_on_bounded_grids() {
    for rule in ["B3678/S34678", "B36/S125", "B368/S245", "B3/S12"] {
        soups_add_up(&rule.parse().unwrap(), 0..10);
    }
    for grid in [Grid::torus(20, 17), Grid::torus(64, 64), Grid::plane(24, 24), Grid::torus(0, 24)]
    {
        soups_add_up(&life().with_grid(grid), 0..10);
    }
}

#[test]
fn a_glider_stays_a_glider_across_a_seam_and_never_settles_before_a_wall() {
    let torus = life().with_grid(Grid::torus(12, 12));
    for generation in 0..48 {
        let glider = after(&drawn(GLIDER), &torus, generation);
        assert_eq!(code(&glider, &torus).as_deref(), Some("xq4_153"));
        assert_eq!(counts(&census(&glider, &torus).unwrap()), [(1, "xq4_153")]);
    }
    let ash = census(&drawn(GLIDER), &life().with_grid(Grid::plane(100, 100))).unwrap();
    assert_eq!(counts(&ash), [(1, "xs4_33")]);
}

#[test]
fn cells_are_connected_across_a_seam_but_not_across_a_wall() {
    let board = Pattern::from_cells([(-6, 0), (0, 0), (4, 0)]).unwrap();
    let joined = |grid| connected(&board, grid, &[Cell::new(-6, 0)], 2, 100);
    assert_eq!(joined(Grid::torus(12, 12)), [Cell::new(-6, 0), Cell::new(4, 0)]);
    assert_eq!(joined(Grid::plane(12, 12)), [Cell::new(-6, 0)]);
}

#[test]
fn a_watcher_shown_a_late_board_still_gives_the_exact_generation() {
    let start = drawn(R_PENTOMINO);
    let mut watcher = Watcher::new(start.clone(), &life(), 50, Options::default());
    let mut look = |generations| {
        watcher.show(after(&start, &life(), generations), 50 + generations);
        finish(async |cx| watcher.look(cx).await).unwrap().and_then(|ash| ash.settled_at())
    };
    assert_eq!([700, 1102, 1103, 4000].map(&mut look), [None, None, Some(1153), Some(1153)]);
}

#[test]
fn reasons_follow_the_rule() {
    let reason = |rule: &str, x, y| {
        let (rule, board) = (rule.parse().unwrap(), drawn("OOO"));
        let reason = Reason::of(window_at(Cell::new(x, y), &rule, |at| board.contains(at)), &rule);
        let reason = reason.unwrap();
        (reason.fate, reason.neighbours, reason.living_counts)
    };
    assert_eq!(reason("B3/S23", 0, 0), (Fate::Dies, 1, vec![2, 3]));
    assert_eq!(reason("B3/S23", 1, 0), (Fate::Survives, 2, vec![2, 3]));
    assert_eq!(reason("B36/S23", 1, 1), (Fate::IsBorn, 3, vec![3, 6]));
    assert_eq!(reason("B2/S", 1, 1), (Fate::StaysEmpty, 3, vec![2]));
}

#[test]
fn reasons_are_in_the_rules_own_terms_where_empty_space_is_alive() {
    let reason = |rule: &Rule, x, y| {
        let window = window_at(Cell::new(x, y), rule, |at| drawn("OOO").contains(at));
        let reason = Reason::of(window, rule).unwrap();
        assert_eq!(reason.neighbours, Reason::count(window, rule));
        (reason.fate, reason.neighbours, reason.living_counts)
    };
    let anti_life = "B0123478/S01234678".parse().unwrap();
    assert_eq!(reason(&anti_life, 0, 0), (Fate::IsBorn, 7, vec![0, 1, 2, 3, 4, 7, 8]));
    assert_eq!(reason(&anti_life, 1, 1), (Fate::Dies, 5, vec![0, 1, 2, 3, 4, 6, 7, 8]));
    let flashing: Rule = "B03/S2".parse().unwrap();
    assert_eq!(reason(&flashing, 9, 9), (Fate::IsBorn, 0, vec![0, 3]));
    assert_eq!(reason(&flashing.at(1), 9, 9), (Fate::Dies, 8, vec![2]));
}

#[test]
fn a_pattern_that_only_repeats_later_says_what_it_becomes_and_when() {
    let becomes = |pattern: &Pattern, rule: &Rule| {
        let identity = identify(pattern, rule).unwrap();
        let becomes = identity.becomes()?;
        assert_eq!(identity.kind(), Kind::Unsettled);
        Some((becomes.after(), becomes.identity().apgcode()?.to_owned()))
    };
    let life = &life();
    assert_eq!(becomes(&drawn("O"), life), Some((1, "xs0_0".into())));
    assert_eq!(becomes(&drawn("OOOO"), life), Some((2, "xs6_696".into())));
    assert_eq!(becomes(&drawn(GLIDER).union(&at("O", 20, 0)), life), Some((1, "xq4_153".into())));
    assert_eq!(becomes(&drawn(GLIDER), life), None);
    assert_eq!(becomes(&drawn(R_PENTOMINO), life), None, "its gliders leave the rest behind");

    // On a small board, every run comes back to some earlier board.
    for (rule, seed) in ["B3/S23:P9,9", "B03/S23:P5,5", "B3/S23/3:P9,9"].into_iter().zip(1..) {
        let rule: Rule = rule.parse().unwrap();
        let start = Pattern::random(rule.grid().area(), 0.4, seed).unwrap();
        let boards = Vec::from_iter((0..400).map(|time| after(&start, &rule, time)));
        let is_back =
            |&time: &usize| boards[time + 2..].iter().step_by(2).any(|it| *it == boards[time]);
        let first = (0..200).find(is_back).unwrap() as u64;
        assert_eq!(becomes(&start, &rule).map(|it| it.0), Some(first), "{rule}");
    }
}
