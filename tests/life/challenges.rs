//! The built-in challenges can be won, and cannot be won by accident.

use std::collections::HashSet;

use vivarium::life::{Pattern, Transform};
use vivarium_library::challenge::{
    Challenge, Goal, Level, Loss, Refusal, Trial, Verdict, built_in, parse,
};

fn named(id: &str) -> &'static Challenge {
    built_in().iter().find(|challenge| challenge.id == id).unwrap()
}

/// Those that are played with cells. The others have their tests in `machines`.
fn of_cells() -> impl Iterator<Item = &'static Challenge> {
    built_in().iter().filter(|challenge| challenge.table().is_none())
}

fn play(challenge: &Challenge, cells: &Pattern) -> Verdict {
    Trial::new(challenge, cells).unwrap().finish()
}

/// Rows of `O` and `.`, separated by `/`, with their top-left corner at (`x`, `y`).
fn drawn(rows: &str, x: i64, y: i64) -> Pattern {
    let cells = (y..).zip(rows.split('/')).flat_map(|(y, row)| {
        (x..).zip(row.chars()).filter(|&(_, mark)| mark == 'O').map(move |(x, _)| (x, y))
    });
    Pattern::from_cells(cells).unwrap()
}

const GLIDER: &str = ".O./..O/OOO";

#[test]
fn every_file_is_built_in_with_its_own_id_and_spanish_text() {
    let root = env!("CARGO_MANIFEST_DIR");
    let mut files = 0;
    for file in std::fs::read_dir(format!("{root}/crates/library/assets/challenges")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        parse("", &text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        files += 1;
    }
    let ids: HashSet<_> = built_in().iter().map(|challenge| &challenge.id).collect();
    assert!(files >= 12);
    assert_eq!(ids.len(), files);
    assert!(built_in().is_sorted_by_key(|challenge| challenge.level));

    let spanish =
        std::fs::read_to_string(format!("{root}/crates/viewer/assets/locales/es/puzzles.ftl"))
            .unwrap();
    for id in ids {
        for part in ["", "-task", "-hint"] {
            assert!(spanish.contains(&format!("\npuzzle-{id}{part} = ")), "{id}{part}");
        }
    }
}

#[test]
fn each_stored_solution_wins_with_its_stored_score() {
    for challenge in of_cells() {
        let verdict = play(challenge, &challenge.solution);
        assert_eq!(verdict, Verdict::Won { score: challenge.score }, "{}", challenge.id);
    }
}

#[test]
fn doing_nothing_loses() {
    for challenge in built_in() {
        assert!(matches!(play(challenge, &Pattern::new()), Verdict::Lost(_)), "{}", challenge.id);
    }
}

#[test]
fn past_the_lessons_no_single_cell_wins() {
    for challenge in of_cells().filter(|challenge| challenge.level > Level::Lesson) {
        for cell in Pattern::filled(challenge.area).difference(&challenge.given).cells() {
            let verdict = play(challenge, &Pattern::from_cells([cell]).unwrap());
            assert!(matches!(verdict, Verdict::Lost(_)), "{} {cell:?}", challenge.id);
        }
    }
}

#[test]
fn no_block_blinker_or_glider_wins_a_hard_challenge() {
    for challenge in built_in().iter().filter(|challenge| challenge.level == Level::Hard) {
        let turned = Transform::ALL.map(|turn| drawn(GLIDER, 0, 0).transformed(turn).unwrap());
        let small = ["OO/OO", "OOO", "O/O/O"].map(|rows| drawn(rows, 0, 0));
        for shape in small.iter().chain(&turned) {
            for corner in Pattern::filled(challenge.area).cells() {
                if let Ok(trial) = Trial::new(challenge, &shape.moved_to(corner).unwrap()) {
                    let lost = matches!(trial.finish(), Verdict::Lost(_));
                    assert!(lost, "{}: {shape:?} at {corner:?}", challenge.id);
                }
            }
        }
    }
}

#[test]
fn a_near_miss_is_told_what_went_wrong() {
    let loss = |id, rows, x, y| match play(named(id), &drawn(rows, x, y)) {
        Verdict::Lost(loss) => loss,
        won => panic!("{id}: {won:?}"),
    };
    assert!(matches!(loss("predict", "OOO", 1, 2), Loss::Mistakes { count: 4, .. }));
    assert!(matches!(loss("statue", "OO/OO", 0, 0), Loss::TooSmall { cells: 5, .. }));
    assert!(matches!(loss("statue", "OOOO", 0, 0), Loss::Changed));
    // An L turns into a block, but it was not drawn as a still life.
    assert!(matches!(loss("company", "O", 1, 2), Loss::Changed));
    assert!(matches!(loss("heartbeat", "OO/OO", 0, 0), Loss::Froze));
    assert!(matches!(loss("fifteen", "OOO", 0, 0), Loss::Looped { period: 2, .. }));
    let mut straight = named("glider").clone();
    straight.puzzle.goal = Goal::Travel { straight: true };
    assert_eq!(play(&straight, &straight.solution), Verdict::Lost(Loss::Diagonal));
    assert!(matches!(loss("bullseye", GLIDER, 13, 0), Loss::FlewAway));
    assert!(matches!(loss("heartbeat", "OO", 0, 0), Loss::Died { generation: 1, .. }));
    assert!(matches!(loss("thousand", GLIDER, 0, 0), Loss::Settled { generation: 0, .. }));
}

#[test]
fn a_loss_names_the_cells_that_were_wrong() {
    let wrong = |id, rows, x, y| {
        let mut trial = Trial::new(named(id), &drawn(rows, x, y)).unwrap();
        while trial.verdict().is_none() {
            trial.step();
        }
        trial.wrong_cells()
    };
    // The fourth cell of the block was born.
    assert_eq!(wrong("company", "O", 1, 2), drawn("O", 2, 2));
    assert_eq!(wrong("predict", "OOO", 1, 2), drawn(".O./O.O/.O.", 1, 1));
    assert_eq!(wrong("heartbeat", "OO", 0, 0), drawn("OO", 0, 0));
    assert_eq!(wrong("demolition", "O", 0, 0), named("demolition").given);
    // A block is left where the beehive should be.
    assert_eq!(wrong("seed", "OO/OO", 0, 0), drawn("O.O./.O.O/.OO.", 0, 0));
    // The electron was last seen at the end of the wire.
    assert_eq!(wrong("mend", "OOOO", 5, 0), drawn("O", 8, 0));
    assert_eq!(wrong("diode", "OOO", 4, 2), drawn("O", 0, 2));
    assert!(wrong("company", "OO", 1, 2).is_empty());
}

#[test]
fn an_explosion_that_covers_the_target_does_not_count() {
    let text = r#"(version: 2, tags: ["hard"], cells: Points([]), puzzle: (area: ((0, 0), (2, 2)),
        budget: 5, goal: Reach(target: ((-9, -9), (-3, 9)), within: 99), scoring: Fastest,
        solution: [], score: 0))"#;
    let verdict = play(&parse("blast", text).unwrap(), &drawn(".OO/OO./.O.", 0, 0));
    assert!(matches!(verdict, Verdict::Lost(Loss::Explosion)), "{verdict:?}");
}

#[test]
fn the_r_pentomino_lasts_its_published_1103_generations() {
    let verdict = play(named("thousand"), &drawn(".OO/OO./.O.", 0, 0));
    assert_eq!(verdict, Verdict::Won { score: 1103 });
}

#[test]
fn the_area_the_given_cells_and_the_budget_are_enforced() {
    let challenge = named("company");
    let given = &challenge.given;
    let add = |rows, x, y| challenge.vet(given, &given.union(&drawn(rows, x, y)));
    assert_eq!(add("O", 4, 0), Err(Refusal::Outside));
    assert_eq!(add("OOO", 0, 0), Err(Refusal::OverBudget));
    assert_eq!(add("OOO", 3, 0), Ok(given.union(&drawn("O", 3, 0))));
    assert_eq!(challenge.vet(given, &drawn("O", 1, 1)), Err(Refusal::Given));
    assert_eq!(challenge.vet(&given.union(&drawn("O", 0, 0)), &Pattern::new()), Ok(given.clone()));
    assert!(Trial::new(challenge, &drawn("OOO", 0, 0)).is_err());
}

#[test]
fn stars_fall_with_the_distance_from_the_stored_score() {
    assert_eq!([3, 4, 6].map(|cells| named("heartbeat").stars(cells)), [3, 2, 1]);
    assert_eq!([200, 130, 87, 86].map(|life| named("farewell").stars(life)), [3, 3, 2, 1]);
}

#[test]
fn a_wrong_circuit_is_told_what_went_wrong() {
    let loss = |id, rows, x, y| match play(named(id), &drawn(rows, x, y)) {
        Verdict::Lost(loss) => loss,
        won => panic!("{id}: {won:?}"),
    };
    assert!(matches!(loss("mend", "OOOO", 5, 0), Loss::Fizzled));
    // Wire three cells thick does not conduct.
    assert!(matches!(loss("delay", "OOOOO/OOOOO/OOOOO", 4, 2), Loss::Fizzled));
    let early = loss("delay", "OOOOO", 4, 3);
    assert!(matches!(early, Loss::Mistimed { generation: 10, wanted: 16, .. }), "{early:?}");
    assert!(matches!(loss("diode", "OOO", 4, 2), Loss::Leaked));
    // The diode faces the wrong way.
    assert!(matches!(loss("diode", ".OO/O.O/.OO", 4, 1), Loss::Fizzled));
}

#[test]
fn a_late_electron_loses_too() {
    let mut hurried = named("delay").clone();
    let Goal::Signal { at, .. } = &mut hurried.puzzle.goal else { panic!("{:?}", hurried.goal) };
    *at = Some(15);
    let verdict = play(&hurried, &hurried.solution);
    assert!(matches!(verdict, Verdict::Lost(Loss::Mistimed { generation: 16, .. })), "{verdict:?}");
}

#[test]
fn in_a_circuit_the_player_lays_only_wire() {
    let challenge = named("mend");
    let (given, head) = (&challenge.given, drawn("O", 8, 4));
    let wire = head.map_states(|_| 3);
    assert_eq!(challenge.vet(given, &given.union(&head)), Ok(given.union(&wire)));
    assert_eq!(challenge.vet(given, &given.map_states(|_| 3)), Err(Refusal::Given));
    assert!(matches!(play(challenge, &head), Verdict::Lost(Loss::Fizzled)));
}

#[test]
fn a_file_with_an_unknown_rule_or_state_is_refused() {
    let text = include_str!("../../crates/library/assets/challenges/20-mend.ron");
    assert!(parse("", &text.replace("\"WireWorld\"", "\"Wires\"")).is_err());
    assert!(parse("", &text.replace("CBACC", "CBXCC")).is_err());
}
