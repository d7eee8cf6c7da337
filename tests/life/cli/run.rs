//! `vivarium-cli run`, and the INPUT that all subcommands share.

use std::fs;

use serde_json::{Value, json};

use super::{GLIDER, Home};

#[test]
fn a_glider_moves_one_cell_in_four_generations() {
    let home = Home::new();
    let bounds = json!({ "x": "1", "y": "1", "width": "3", "height": "3" });
    let wanted =
        json!({ "generation": "4", "population": "5", "rule": "B3/S23", "bounds": bounds });
    assert_eq!(home.report("run glider.rle -g 4", ""), (wanted.clone(), String::new()));
    assert_eq!(
        home.report("run - --generations 2^2 --engine tiles --threads 1 --memory 64", GLIDER).0,
        wanted
    );
    let text = String::from_utf8(home.run("run glider.rle -g 1,000", "").stdout).unwrap();
    assert!(text.contains("1,000") && text.contains("(250, 250)"), "{text}");
}

#[test]
fn generations_add_to_the_files_own_and_an_empty_board_has_no_bounds() {
    let (report, _) =
        Home::new().report("run - -g 1e1", "#CXRLE Gen=9007199254740993\nx = 1, y = 1\no!");
    assert_eq!(
        (&report["generation"], &report["bounds"]),
        (&json!("9007199254741003"), &Value::Null)
    );
}

#[test]
fn the_outputs_name_picks_its_format() {
    let home = Home::new();
    let starts = [
        ("ron", "("),
        ("rle", "#N"),
        ("MC", "[M2]"),
        ("cells", "!Name"),
        ("lif", "#Life 1.06"),
        ("json", "{"),
    ];
    for (extension, start) in starts {
        for (name, start) in
            [(format!("a.{extension}"), start), (format!("a.{extension}.gz"), "\x1f")]
        {
            home.report(&format!("run glider.rle -o {name}"), "");
            assert!(fs::read(home.path(&name)).unwrap().starts_with(start.as_bytes()), "{name}");
            assert_eq!(home.report(&format!("run {name}"), "").0["population"], "5");
        }
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let home = Home::new();
    fs::write(home.path("old.cells"), "O").unwrap();
    home.assert_fails("run - -o old.cells", "o99999$99999bo!", 1, "too large");
    assert_eq!(fs::read(home.path("old.cells")).unwrap(), b"O");
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 2);
}

#[test]
fn input_may_be_a_scenes_name_a_link_or_an_apgcode() {
    let home = Home::new();
    fs::create_dir(home.path("scenes")).unwrap();
    fs::write(home.path("scenes/a.ron"), "(version: 1, name: \"a/b\", cells: Points([(0, 0)]))")
        .unwrap();
    let cases = [
        ("a/b", "1"),
        ("A/B", "1"),
        ("acorn", "7"),
        ("lwss", "9"),
        ("Fishhook", "7"),
        ("https://example.org/#pattern=Acorn", "7"),
        ("xs4_33", "4"),
    ];
    for (input, population) in cases {
        assert_eq!(home.report(&format!("run {input}"), "").0["population"], population, "{input}");
    }
}

#[test]
fn a_given_rule_replaces_the_files_even_if_that_one_is_refused() {
    let home = Home::new();
    let json = r#"{"rule": "MossGarden", "cells": [[5, 5], [6, 5]]}"#;
    for file in ["x = 2, y = 1, rule = MossGarden\n2o!", json] {
        let (report, _) = home.report("run - --rule seeds -g 1", file);
        assert_eq!((&report["rule"], &report["population"]), (&json!("B2/S"), &json!("4")));
    }
    let (report, said) = home.report("run glider.rle --rule B3/S23:T3,3", "");
    assert!(report["population"] == "5" && said.contains("moved"), "{said}");
}

#[test]
fn an_ambiguous_file_says_how_to_choose() {
    let (home, text) = (Home::new(), "0,0\n1,1");
    assert!(home.report("run -", text).1.contains("--format board"));
    let (report, said) = home.report("run - --format board", text);
    assert_eq!((&report["rule"], said.as_str()), (&json!("B3/S23:P2,2"), ""));
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let home = Home::new();
    home.assert_fails("run missing.rle", "", 1, "missing.rle: no such file");
    home.assert_fails("run .", "", 1, "folder");
    home.assert_fails("run #pattern=nothing-of-the-kind", "", 1, "no built-in scene");
    home.assert_fails("run -", "x = 1, y = 1\n?", 1, "standard input: line 2");
    home.assert_fails("run glider.rle --rule B3/S23L", "", 1, "B3/S23L");
    home.assert_fails("run glider.rle -o nowhere/a.rle", "", 1, "no such folder");
    home.assert_fails("render glider.rle -o nowhere/a.png", "", 1, "no such folder");
    home.assert_fails("run - -g 2^127", "#CXRLE Gen=2^127\no!", 1, "2^128");
    for flags in
        ["-g 1.5", "-g -1", "--engine warp", "--format doc", "-o a.txt", "--memory 0", "--what"]
    {
        home.assert_fails(&format!("run glider.rle {flags}"), "", 2, "error");
    }
}

#[test]
fn of_several_patterns_the_first_opens_and_any_can_be_chosen() {
    let (home, text) = (Home::new(), "!Name: a\nOOO\n!Name: b\nOO\nOO");
    let (first, said) = home.report("run -", text);
    assert!(
        first["population"] == "3" && said.contains("2 patterns") && said.contains("--pattern")
    );
    let (second, said) = home.report("run - --pattern 2", text);
    assert_eq!((&second["population"], said.as_str()), (&json!("4"), ""));
    home.assert_fails("run - --pattern 3", text, 1, "no pattern 3");
    home.assert_fails("run glider --pattern 2", "", 1, "no pattern 2");
    home.assert_fails("run - --pattern 0", "", 2, "--pattern");
}
