//! What `-o` writes, and which files it replaces.

use std::fs;

use super::{GLIDER, Home};
use crate::formats::FADE;

/// Checks that a command leaves a file as it is, and replaces it when forced.
#[track_caller]
fn assert_kept(home: &Home, command: &str, name: &str, reason: &str) {
    let before = fs::read(home.path(name)).unwrap();
    home.assert_fails(&format!("{command} -o {name}"), "", 1, reason);
    assert_eq!(fs::read(home.path(name)).unwrap(), before);
    assert!(home.run(&format!("{command} -o {name} --force"), "").status.success());
    assert_ne!(fs::read(home.path(name)).unwrap(), before);
}

#[test]
fn another_program_s_file_is_replaced_only_by_force() {
    let long = format!("[{}]", vec!["{\"id\": 1}"; 50_000].join(","));
    let files = [
        ("package.json", r#"{"name": "app", "version": "1.0.0"}"#),
        ("named.json", r#"{"name": "app"}"#),
        ("empty.json", "{}"),
        ("chart.json", r#"{"unit": "kg", "data": [[1, 70], [2, 71]]}"#),
        ("words.json", r#"["a", "b"]"#),
        ("long.json", &long),
        ("settings.ron", "(version: 1, volume: 0.5)"),
        ("notes.cells", "Count the cells on Monday."),
    ];
    let home = Home::new();
    for (name, text) in files {
        fs::write(home.path(name), text).unwrap();
        assert_kept(&home, "run glider", name, "--force");
    }
    for (command, name) in [("render glider", "a.png"), ("soup --seed a --index 1", "a.rle")] {
        fs::write(home.path(name), "Dear Bob").unwrap();
        assert_kept(&home, command, name, "--force");
    }
}

#[test]
fn an_earlier_pattern_or_picture_is_replaced_with_no_option() {
    let home = Home::new();
    let large = format!("x = 0, y = 0\n{}!", format!("{}$", "obo2b".repeat(200)).repeat(600));
    for ending in ["ron", "rle", "mc", "cells", "lif", "json", "ron.gz", "json.gz"] {
        fs::write(home.path(&format!("a.{ending}")), "").unwrap();
        for (input, text) in [("-", &large[..]), ("glider", ""), (&format!("a.{ending} -g 4"), "")]
        {
            home.report(&format!("run {input} -o a.{ending}"), text);
        }
        assert_eq!(home.report(&format!("run a.{ending}"), "").0["population"], "5");
    }
    let unknown = [
        ("b.rle", "x = 1, y = 1, rule = Moss\nB!"),
        ("b.ron", "(version: 2, rule: \"Moss\", cells: Points([]))"),
    ];
    for (name, text) in unknown {
        fs::write(home.path(name), text).unwrap();
        home.report(&format!("run glider -o {name}"), "");
    }
    for name in ["a.png", "a.png", "a.gif", "a.gif"] {
        assert!(home.run(&format!("render glider --size 40 -o {name}"), "").status.success());
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_file_is_replaced_only_by_force() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    fs::set_permissions(home.path("glider.rle"), fs::Permissions::from_mode(0o444)).unwrap();
    assert_kept(&home, "run acorn", "glider.rle", "read-only");
}

#[test]
fn the_input_is_not_replaced_with_less_than_it_held() {
    let files = [
        ("two.rle", format!("{GLIDER}\n{GLIDER}")),
        ("post.rle", format!("I found this:\n[code]{GLIDER}[/code]")),
        ("unused.rle", format!("{GLIDER}\n{FADE}")),
        ("outside.rle", "x = 9, y = 1, rule = B3/S23:P4,4\n9o!".into()),
        ("misnamed.cells", format!("#CXRLE Pos=5,5\n{GLIDER}")),
        ("newer.ron", "(version: 1, music: \"on\", cells: Points([]))".into()),
    ];
    let home = Home::new();
    for (name, text) in files {
        fs::write(home.path(name), text).unwrap();
        assert_kept(&home, &format!("run ./{name}"), name, "--force");
    }
}

#[test]
fn a_rule_s_icons_are_saved_with_it() {
    let (home, icons) = (Home::new(), "@ICONS\nXPM\n\"7 7 2 1\"\n");
    fs::write(home.path("a.rle"), format!("x = 1, y = 1, rule = Fade\nA!\n{FADE}{icons}")).unwrap();
    for (from, to) in [("a.rle", "a.rle"), ("a.rle", "b.mc"), ("b.mc", "c.ron"), ("c.ron", "d.rle")]
    {
        home.report(&format!("run {from} -o {to}"), "");
    }
    assert!(fs::read_to_string(home.path("d.rle")).unwrap().ends_with(icons));
}

#[test]
fn a_format_that_would_lose_the_rule_or_the_states_is_refused() {
    let home = Home::new();
    let faded = format!("x = 1, y = 1, rule = Fade\nA!\n{FADE}");
    let cases = [
        ("--rule HighLife -o a.cells", GLIDER, "B36/S23"),
        ("--rule B3/S23:T9,9 -o a.lif", GLIDER, "T9,9"),
        ("--rule /2/3 -g 1 -o a.json", GLIDER, "states"),
        ("-o b.json", &faded, "rule file"),
    ];
    for (options, input, lost) in cases {
        let name = options.rsplit(' ').next().unwrap();
        home.assert_fails(&format!("run - {options}"), input, 1, lost);
        home.assert_fails(&format!("run - {options}"), input, 1, ".rle");
        assert!(!home.path(name).exists());
        assert!(home.report(&format!("run - {options} --force"), input).1.contains("warning"));
    }
}

#[test]
fn a_glider_saved_as_json_flies_on() {
    let home = Home::new();
    home.report("run glider.rle -g 4 -o a.json", "");
    assert_eq!(home.report("run a.json -g 36", ""), home.report("run glider.rle -g 40", ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_killed_leaves_no_draft() {
    let home = Home::new();
    // The system kills a program whose file passes this size.
    let status = std::process::Command::new("sh")
        .args(["-c", "ulimit -c 0 && ulimit -f 1 && exec \"$@\"", "sh"])
        .args([env!("CARGO_BIN_EXE_vivarium-cli"), "run", "acorn", "-g", "5000", "-o", "a.lif"])
        .current_dir(home.path(""))
        .env("VIVARIUM_HOME", home.path(""))
        .status();
    assert!(!status.unwrap().success());
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
}
