//! Identification and census under rules with more than two states.

use vivarium::life::analysis::{Kind, census, identify};
use vivarium::life::format::Reader;
use vivarium::life::{Pattern, Rule, Transform, step};

/// The smallest spaceship of Brian's Brain, heading north at the speed of light.
const SHIP: &str = "2A$2B";
/// A ring of six wires, with one electron.
const CLOCK: &str = ".BA$C2.C$.2C";

fn drawn(rule: &str, rows: &str) -> (Pattern, Rule) {
    let text = format!("x = 0, y = 0, rule = {rule}\n{rows}!");
    let scene = Reader::new().read(text.as_bytes()).unwrap().scene;
    (scene.pattern, scene.rule)
}

fn behaviour(rule: &str, rows: &str) -> (Kind, Option<(u64, i64, i64)>) {
    let (pattern, rule) = drawn(rule, rows);
    let identity = identify(&pattern, &rule).unwrap();
    (identity.kind(), identity.motion().map(|it| (it.period, it.dx, it.dy)))
}

#[test]
fn a_period_is_that_of_the_states_and_not_of_the_outline() {
    assert_eq!(behaviour("/2/3", SHIP), (Kind::Spaceship, Some((1, 0, -1))));
    assert_eq!(behaviour("/2/3", "2B$2A"), (Kind::Spaceship, Some((1, 0, 1))));
    assert_eq!(behaviour("WireWorld", CLOCK), (Kind::Oscillator, Some((6, 0, 0))));
    assert_eq!(behaviour("WireWorld", "5C"), (Kind::StillLife, Some((1, 0, 0))));
    assert_eq!(behaviour("WireWorld", "BA3C"), (Kind::Unsettled, None));
}

#[test]
fn a_trail_does_not_hide_a_spaceship() {
    assert_eq!(behaviour("LifeHistory", "BA$2BC$3A"), (Kind::Spaceship, Some((4, 1, 1))));
}

#[test]
fn an_apgcode_with_states_is_the_same_in_every_phase_and_orientation() {
    for (mut pattern, rule) in [drawn("/2/3", SHIP), drawn("WireWorld", CLOCK)] {
        let code =
            |pattern: &Pattern| identify(pattern, &rule).unwrap().apgcode().unwrap().to_owned();
        let first = code(&pattern);
        for &transform in Transform::ALL.iter() {
            pattern = step(&pattern, &rule).unwrap().0;
            assert_eq!(code(&pattern.transformed(transform).unwrap()), first);
        }
    }
}

/// The generation at which it settles, and each kind of object's count and period.
fn tallied(rule: &str, parts: &[(&str, i64, i64)]) -> (Option<u128>, Vec<(usize, u64)>) {
    let part = |&(rows, x, y): &(&str, i64, i64)| drawn(rule, rows).0.translated(x, y).unwrap();
    let board = parts.iter().map(part).fold(Pattern::new(), |all, part| all.union(&part));
    let census = census(&board, &rule.parse().unwrap()).unwrap();
    let tallies = census.tallies().iter();
    let mut tallies =
        Vec::from_iter(tallies.map(|it| (it.count(), it.identity().motion().unwrap().period)));
    tallies.sort_unstable();
    (census.settled_at(), tallies)
}

#[test]
fn a_census_waits_for_dying_cells_and_counts_ships() {
    let parts = [(SHIP, 0, -20), ("2B$2A", 0, 20), ("A", 40, 0)];
    assert_eq!(tallied("/2/3", &parts), (Some(2), vec![(2, 1)]));
}

#[test]
fn a_census_tells_circuits_apart_by_their_states() {
    let parts = [(CLOCK, 0, 0), (CLOCK, 20, 0), (".2C$C2.C$.2C", 40, 0)];
    assert_eq!(tallied("WireWorld", &parts), (Some(0), vec![(1, 1), (2, 6)]));
}

#[test]
fn a_state_that_a_rule_lacks_has_only_a_number() {
    for text in ["JvN29", "Langtons-Ant", "WireWorld", "/2/3"] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.state_name(255).to_string(), "State 255");
        assert_eq!(rule.state_colour(255), None);
    }
}

#[test]
fn a_turned_pattern_runs_as_the_original_does() {
    use Transform::{Anticlockwise, Clockwise, HalfTurn};
    let (all, turns) = (&Transform::ALL[..], &[Clockwise, HalfTurn, Anticlockwise][..]);
    // What a machine builds has a fixed heading, so nothing is built here. An ant has a right hand.
    let trials = [
        ("B2/S34H", all, 0..2, 12, 6),
        ("34/2/4H", all, 0..4, 12, 6),
        ("JvN29", all, 9..29, 12, 2),
        ("Nobili32", all, 9..32, 12, 2),
        ("Langtons-Ant", turns, 2..10, 1, 200),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (text, transforms, states, side, generations) in trials {
        let rule: Rule = text.parse().unwrap();
        let cells = (0..side * side).map(|at| ((at % side, at / side), random.u8(states.clone())));
        let start = Pattern::from_states(cells).unwrap();
        let run = |board| (0..generations).fold(board, |board, _| step(&board, &rule).unwrap().0);
        for &transform in transforms {
            let turn = |board: &Pattern| rule.turn(board, transform).unwrap();
            assert_eq!(run(turn(&start)), turn(&run(start.clone())), "{text} {transform:?}");
        }
    }
}
