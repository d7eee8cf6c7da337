//! `list`.

use std::fs;

use serde_json::json;

use super::Home;

#[test]
fn saved_scenes_are_listed_beside_built_in_ones_and_a_damaged_one_hides_none() {
    let home = Home::new();
    fs::create_dir(home.path("scenes")).unwrap();
    fs::write(home.path("scenes/a.ron"), "(version: 1, name: \"My acorn\", cells: Points([]))")
        .unwrap();
    fs::write(home.path("scenes/b.ron"), "(version: 1, name: ").unwrap();
    let (scenes, said) = home.report("list ACORN", "");
    let names = scenes.as_array().unwrap().iter().map(|scene| [&scene["name"], &scene["saved"]]);
    assert_eq!(json!(Vec::from_iter(names)), json!([["Acorn", false], ["My acorn", true]]));
    assert!(said.contains("b.ron is damaged"), "{said}");
    assert_eq!(home.report("list no-such-thing", "").0, json!([]));
}
