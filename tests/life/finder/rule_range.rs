//! The rules in which a pattern works.

use vivarium::life::finder::{RuleRange, RuleRanges};
use vivarium::life::job::finish;
use vivarium::life::{Pattern, Rule};

use super::{drawn, rule};
use crate::scenes::after;
use crate::support::built_in;

fn ranges(cells: &Pattern, rule: &Rule, period: u64) -> Option<RuleRanges> {
    finish(async |cx| RuleRanges::of(cells, rule, period, cx).await)
}

fn ends(range: Option<RuleRange>) -> [String; 2] {
    let range = range.unwrap();
    [range.least, range.greatest].map(|it| it.to_string())
}

#[test]
fn the_glider_has_its_published_ranges() {
    let found = ranges(&built_in("glider"), &Rule::life(), 4).unwrap();
    assert_eq!(ends(found.totalistic), ["B3/S23", "B3678/S0235678"]);
    assert_eq!(ends(found.isotropic), ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]);
}

#[test]
fn a_pattern_goes_through_the_same_generations_under_any_rule_in_its_range() {
    let brain = Pattern::from_states([((0, 0), 1), ((1, 0), 1), ((0, 1), 2), ((1, 1), 2)]).unwrap();
    for (cells, text, period) in [
        (built_in("pentadecathlon"), "B3/S23", 15),
        (built_in("glider"), "B3/S23:T5,5", 4),
        (brain, "/2/3", 1),
        (drawn(&["OO"]), "B2/S34H", 2),
    ] {
        let RuleRanges { totalistic, isotropic, .. } = ranges(&cells, &rule(text), period).unwrap();
        for range in [totalistic.unwrap(), isotropic.unwrap()] {
            let rules = Vec::from_iter((0..12).map(|seed| range.random(seed)));
            assert!(rules.iter().any(|it| *it != rules[0]));
            for other in rules.iter().chain([&range.least, &range.greatest]) {
                assert!(
                    (1..=period)
                        .all(|it| after(&cells, other, it) == after(&cells, &rule(text), it)),
                    "{other}"
                );
            }
        }
    }
}

#[test]
fn what_needs_letters_has_no_totalistic_range_and_other_families_have_none() {
    let found = ranges(&drawn(&["O.O"]), &rule("B2c/S"), 2).unwrap();
    assert_eq!((found.totalistic, ends(found.isotropic)[0].as_str()), (None, "B2c/S"));
    assert_eq!(ranges(&drawn(&["OO"]), &rule("WireWorld"), 1), None);
}
