//! Parents and still lifes.

use vivarium::life::finder::FindError;
use vivarium::life::finder::solve::{Answer, Query, Wanted};
use vivarium::life::{Options, Pattern, Rect, Rule};

use super::{drawn, one_thread, random_rule, rule};
use crate::scenes::after;
use crate::support::soup;

fn word() -> Pattern {
    drawn(&[
        "O..O.OOOO.O....O.....OO.",
        "O..O.O....O....O....O..O",
        "OOOO.OOO..O....O....O..O",
        "O..O.O....O....O....O..O",
        "O..O.OOOO.OOOO.OOOO..OO.",
    ])
}

fn found(query: &Query) -> Pattern {
    let Ok(Answer::Found(cells)) = query.solve(&Options::default()) else { panic!("{query:?}") };
    cells
}

#[test]
fn a_word_has_a_parent_and_a_grandparent_and_with_few_cells_fewer() {
    for generations in [1, 2] {
        let mut query = Query::new(&word(), &Rule::life(), Wanted::Parent(generations));
        let any = found(&query);
        query.has_few_cells = true;
        let sparse = found(&query);
        for parent in [&any, &sparse] {
            assert_eq!(after(parent, &Rule::life(), generations.into()), word());
        }
        assert!(generations > 1 || sparse.population() < 70.min(any.population()), "{sparse:?}");
    }
}

/// The orphan of Heule, Hartman, Kwekkeboom and Noels (2011) is in the tour.
#[test]
fn a_published_garden_of_eden_has_no_parent_and_a_tight_margin_is_told_apart() {
    let eden = crate::support::built_in("tour-backwards").cropped(Rect::new((-99, -20), (-50, 20)));
    let solve = |cells: &Pattern, margin| {
        let mut query = Query::new(cells, &Rule::life(), Wanted::Parent(1));
        query.margin = margin;
        query.solve(&Options::default())
    };
    assert_eq!((eden.population(), solve(&eden, 4)), (56, Ok(Answer::Impossible)));
    assert_eq!(solve(&word(), 0), Ok(Answer::NoneWithinMargin));
}

#[test]
fn what_a_soup_becomes_has_a_parent_under_random_rules_and_on_any_grid() {
    let mut random = fastrand::Rng::with_seed(32);
    for (seed, grid) in (0..40).zip([":T7,6", ":P7,7", ":K7*,6", ":C7,7"].into_iter().cycle()) {
        let text = random_rule(&mut random);
        let rule = rule(
            &(if seed % 5 == 0 && text.starts_with('B') { text.replace('B', "B0") } else { text }
                + grid),
        );
        let child = after(&soup(-3, -3, 6, seed), &rule, 1);
        let mut query = Query::new(&child, &rule, Wanted::Parent(1));
        query.margin = 7;
        assert!(child.is_empty() || after(&found(&query), &rule, 1) == child, "{rule}");
    }
}

#[test]
fn cells_that_are_far_apart_cost_only_their_surroundings() {
    let cells = Pattern::from_cells([(0, 0), (1 << 40, -(1 << 50))]).unwrap();
    let mut query = Query::new(&cells, &Rule::life(), Wanted::Parent(1));
    query.has_few_cells = true;
    assert_eq!(found(&query).population(), 6);
}

#[test]
fn a_still_life_is_completed_with_few_cells_or_shown_to_be_impossible() {
    let query = |rows| Query::new(&drawn(rows), &Rule::life(), Wanted::StillLife);
    assert_eq!(found(&query(&["OO", "O."])), drawn(&["OO", "OO"]));
    let line = query(&["OOOOOOO"]);
    let still = found(&line);
    assert!(after(&still, &Rule::life(), 1) == still && line.pattern.difference(&still).is_empty());
    assert_eq!(query(&[".O.", "OOO", ".O."]).solve(&one_thread()), Ok(Answer::Impossible));
}

#[test]
fn a_query_past_a_limit_is_refused_with_its_cause() {
    let refusal = |cells: &Pattern, text, generations| {
        Query::new(cells, &rule(text), Wanted::Parent(generations))
            .solve(&Options::default())
            .unwrap_err()
    };
    let huge = Pattern::filled(Rect::new((0, 0), (1 << 30, 1 << 30)));
    assert_eq!(refusal(&huge, "B3/S23", 1), FindError::Unknowns { most: 16_384 });
    assert_eq!(refusal(&soup(0, 0, 100, 1), "B3/S23", 2), FindError::Unknowns { most: 16_384 });
    assert_eq!(refusal(&Pattern::new(), "B3/S23", 1), FindError::Empty);
    assert_eq!(refusal(&word(), "B3/S23", 0), FindError::Generations { most: 4 });
    assert_eq!(refusal(&word(), "/2/3", 1), FindError::TwoStates { rule: "/2/3".into() });
    let tight = Options { memory_mib: 1, ..Options::default() };
    let error = Query::new(&word(), &Rule::life(), Wanted::Parent(1)).solve(&tight).unwrap_err();
    assert!(error.to_string().contains("1 MiB"));
}
