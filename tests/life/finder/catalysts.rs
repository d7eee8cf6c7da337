//! Catalysts.

use vivarium::life::finder::FindError;
use vivarium::life::finder::catalysts::{Leaves, Placer};
use vivarium::life::{Options, Pattern, Rule};

use super::{one_thread, rule};
use crate::scenes::after;
use crate::support::{built_in, soup};

#[test]
fn of_the_common_still_lifes_only_eater_1_stops_a_glider_and_it_does_so_from_either_side() {
    let glider = built_in("glider").translated(1000, -70).unwrap();
    let results = Placer::new(&glider, &Rule::life()).find(&Options::default()).unwrap();
    assert_eq!(results.len(), 2);
    for result in results {
        let eater = &result.catalysts.phases()[0];
        assert_eq!(result.parts[0].apgcode(), Some("xs7_178c"));
        assert_eq!(after(&glider.union(eater), &Rule::life(), 100), *eater);
    }
}

#[test]
fn two_blocks_turn_a_reaction_into_one_glider_and_the_list_is_the_same_on_any_threads() {
    let mut placer = Placer::new(&built_in("herschel"), &Rule::life());
    (placer.most, placer.leaves, placer.still_lifes) =
        (2, Leaves::Spaceship, vec![built_in("block")]);
    let cells = |options| {
        let results = placer.find(&options).unwrap().into_iter();
        Vec::from_iter(results.map(|it| it.catalysts.phases()[0].clone()))
    };
    let all = cells(Options::default());
    assert!(all.iter().any(|it| it.population() == 8) && all == cells(one_thread()));
    for blocks in all {
        let end = after(&placer.reaction.union(&blocks), &Rule::life(), 2000);
        let rest = end.difference(&blocks);
        assert!(blocks.difference(&end).is_empty() && rest.population() == 5);
        assert_ne!(after(&rest, &Rule::life(), 4), rest);
    }
}

#[test]
fn a_search_that_cannot_be_made_is_refused_with_its_cause() {
    let refusal = |cells: &Pattern, text, most| {
        let mut placer = Placer::new(cells, &rule(text));
        placer.most = most;
        placer.find(&one_thread()).unwrap_err()
    };
    let glider = built_in("glider");
    assert_eq!(refusal(&soup(0, 0, 40, 1), "B3/S23", 1), FindError::Extent { most: 32 });
    assert_eq!(refusal(&glider, "B3/S23", 4), FindError::Catalysts { most: 3 });
    assert_eq!(refusal(&glider, "B2/S", 1), FindError::NoCatalyst);
    assert_eq!(refusal(&glider, "B03/S23", 1), FindError::BirthOnNothing);
}
