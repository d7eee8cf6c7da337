//! The built-in scenes.

use vivarium::library::{BuiltIn, built_in, find_built_in, name_of};
use vivarium::life::analysis::identify;
use vivarium::life::{Behaviour, Rule, Scene};

use crate::{blinker, rule};

#[test]
fn built_in_scenes_are_listed_by_stem_and_found_by_name() {
    let all: &'static [BuiltIn] = built_in();
    let stems: Vec<&'static str> = all.iter().map(|built_in| built_in.stem).collect();
    assert!(stems.is_sorted());

    let gun: &'static Scene = find_built_in("Gosper Glider_gun").unwrap();
    assert_eq!(*gun, all[stems.binary_search(&"gosper-glider-gun").unwrap()].scene);
    assert_eq!(gun.pattern.population(), 36);
    assert_eq!(gun.behaviour, Some(Behaviour::Gun { period: 30 }));
    assert_eq!(find_built_in("no such scene"), None);
}

#[test]
fn an_object_is_named_under_its_own_rule() {
    let name = |rule: &Rule| -> Option<&'static str> {
        name_of(&identify(&blinker(), rule).unwrap(), rule)
    };
    assert_eq!(name(&Rule::life()), Some("Blinker"));
    assert_eq!(name(&rule("B/S")), None);
}
