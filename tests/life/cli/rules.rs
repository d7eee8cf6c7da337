//! States in reports, and where the command line looks for rule files.

use std::fs;

use serde_json::json;

use super::Home;
use crate::formats::{FADE, zipped};

const FADING: &str = "x = 1, y = 1, rule = Fade\nA!";

/// A home with `patterns/a.rle`, which needs the rule file `Fade`.
fn home() -> Home {
    let home = Home::new();
    for folder in ["patterns", "more", "rules"] {
        fs::create_dir(home.path(folder)).unwrap();
    }
    fs::write(home.path("patterns/a.rle"), FADING).unwrap();
    home
}

#[test]
fn a_rule_file_beside_the_pattern_wins_over_a_given_folder_and_that_over_ones_own() {
    let (home, command) = (home(), "run patterns/a.rle --rules more -g 1");
    home.assert_fails(command, "", 1, "supply its .rule file");
    for (folder, state) in [("rules", "2"), ("more", "3"), ("patterns", "4")] {
        let file =
            FADE.replace("n_states:3", "n_states:5").replace("0,0,2", &format!("0,0,{state}"));
        fs::write(home.path(folder).join("Fade.rule"), file).unwrap();
        assert_eq!(home.report(command, "").0["states"], json!({ state: "1" }));
    }
    fs::write(home.path("patterns/Fade.rule"), FADE.replace("1,a,0,0,0,2", "1,a")).unwrap();
    home.assert_fails(command, "", 1, "\"Fade\", line 7: the line has 2 entries");
}

#[test]
fn what_is_saved_opens_without_the_rule_file() {
    let (home, elsewhere) = (home(), Home::new());
    fs::write(home.path("patterns/Fade.rule"), FADE).unwrap();
    for name in ["b.ron", "b.rle", "b.mc"] {
        home.report(&format!("run patterns/a.rle -o {name}"), "");
        let saved = fs::read_to_string(home.path(name)).unwrap();
        assert_eq!(elsewhere.report("run - -g 1", &saved).0["states"], json!({ "2": "1" }));
    }
}

#[test]
fn neither_a_rules_name_nor_a_name_in_a_zip_is_a_path() {
    let home = home();
    fs::write(home.path("Fade.rule"), FADE).unwrap();
    home.assert_fails("run patterns/a.rle --rule ../Fade", "", 1, "unknown rule");
    fs::write(home.path("patterns/a.zip"), zipped(&[("../b.rle", "2o$2o!")])).unwrap();
    assert_eq!(home.report("run patterns/a.zip", "").0["population"], "4");
    assert!(!home.path("b.rle").exists());
}

#[test]
fn marks_are_kept_unless_no_history_is_given() {
    let (home, blinker) = (Home::new(), "x = 3, y = 1, rule = LifeHistory\n3A!");
    let (kept, _) = home.report("run - -g 1", blinker);
    assert_eq!(
        (&kept["population"], &kept["states"]),
        (&json!("3"), &json!({ "1": "3", "2": "2" }))
    );
    let (dropped, _) = home.report("run - --history --no-history", &blinker.replace("3A", "3AB"));
    assert_eq!((&dropped["rule"], &dropped["population"]), (&json!("B3/S23"), &json!("3")));
    assert_eq!(home.report("run - --no-history --history", blinker).0["rule"], "LifeHistory");
    assert_eq!(home.report("run glider --rule LifeHistory", "").0["rule"], "LifeHistory");
    let (_, said) = home.report("run - --rule Life", &blinker.replace("3A", "3AF"));
    assert!(said.contains("walls"), "{said}");
}

#[test]
fn a_table_with_the_longest_name_is_found_beside_the_pattern() {
    let (home, name) = (home(), "F".repeat(255 - ".table".len()));
    fs::write(home.path("patterns/a.rle"), FADING.replace("Fade", &name)).unwrap();
    let table = FADE.replace("@RULE Fade\n@TABLE\n", "");
    fs::write(home.path(&format!("patterns/{name}.table")), table).unwrap();
    home.report("run patterns/a.rle -o b.rle", "");
    assert_eq!(home.report("run b.rle -g 1", "").0["states"], json!({ "2": "1" }));
}
