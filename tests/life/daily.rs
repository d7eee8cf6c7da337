//! The daily puzzle.

use std::collections::{BTreeMap, BTreeSet};

use vivarium::life::{Pattern, Transform};
use vivarium_library::challenge::daily::{number_at, puzzle, streak};
use vivarium_library::challenge::{Challenge, Goal, Trial, Verdict};

fn listed(cells: &Pattern) -> Vec<(i64, i64)> {
    BTreeSet::from_iter(cells.cells().map(|cell| (cell.x, cell.y))).into_iter().collect()
}

/// The cells that a player starts from, however they are turned and wherever they are.
fn shape(challenge: &Challenge) -> Vec<(i64, i64)> {
    let cells = challenge.scene().pattern;
    let turned = |turn| listed(&cells.transformed(turn).unwrap().moved_to((0, 0).into()).unwrap());
    Transform::ALL.map(turned).into_iter().min().unwrap()
}

#[test]
fn a_year_of_puzzles_can_be_solved_and_hardly_repeats() {
    let (mut shapes, mut kinds) = (BTreeSet::new(), BTreeMap::<String, u32>::new());
    let spanish = include_str!("../../crates/viewer/assets/locales/es/puzzles.ftl");
    for day in 1..=366 {
        let challenge = puzzle(day);
        let play = |cells| Trial::new(&challenge, cells).unwrap().finish();
        assert_eq!(play(&challenge.solution), Verdict::Won { score: challenge.score }, "{day}");
        assert!(matches!(play(&Pattern::new()), Verdict::Lost(_)), "{day}");
        assert!(challenge.bounds().width().max(challenge.bounds().height()) <= 12, "{day}");
        assert_ne!(challenge.id, puzzle(day + 1).id);
        for part in ["", "-task", "-hint"] {
            assert!(spanish.contains(&format!("\npuzzle-{}{part} = ", challenge.id)));
        }
        shapes.insert(shape(&challenge));
        *kinds.entry(challenge.id).or_default() += 1;
    }
    assert!(shapes.len() >= 350, "only {} differ", shapes.len());
    assert!(kinds.len() == 4 && kinds.values().all(|&days| days > 90), "{kinds:?}");
}

/// A change here would give players of two versions different puzzles on the same day.
#[test]
fn the_first_puzzles_stay_as_they_were() {
    let solutions = [2, 3, 4].map(|day| listed(&puzzle(day).solution));
    assert_eq!(
        solutions,
        [vec![(3, 2), (4, 0)], vec![(1, 0), (3, 1)], vec![(2, -5), (3, -1), (4, -1)]]
    );
    assert!(matches!(puzzle(1).goal, Goal::Predict { .. }));
}

#[test]
fn a_day_begins_at_midnight_in_utc_and_any_clock_has_a_puzzle() {
    const START_OF_2027: u64 = 1_798_761_600;
    assert_eq!([0, 86_399, 86_400].map(|it| number_at(START_OF_2027 + it)), [1, 1, 2]);
    assert_eq!([0, u64::MAX].map(number_at), [1, u32::MAX]);
    assert!(!puzzle(u32::MAX).solution.is_empty());
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed_and_outlasts_a_clock_that_is_put_back() {
    let on = |today| streak(today, |day| [3, 5, 6, 7].contains(&day));
    assert_eq!([3, 4, 5, 6, 7, 8, 9].map(on), [1, 1, 3, 3, 3, 3, 0]);
}
