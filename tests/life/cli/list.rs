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

#[cfg(unix)]
#[test]
fn no_terminal_escape_in_a_name_is_printed() {
    let home = Home::new();
    fs::create_dir(home.path("scenes")).unwrap();
    fs::write(home.path("scenes/\x1b[2Jdamaged.ron"), "(version: 1, name: ").unwrap();
    fs::write(home.path("scenes/\x1b[2Jwhole.ron"), "(version: 1, cells: Points([]))").unwrap();
    for arguments in ["list", "list --json", "run \x1b[2Jmissing"] {
        let output = home.run(arguments, "");
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("[2J") && !printed.contains('\x1b'), "{arguments}: {printed}");
    }
}
