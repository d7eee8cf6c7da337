//! The many ways in which people and programs write each format, and the ways that are wrong.

use vivarium::life::format::{Format, ReadError, Warning};
use vivarium::life::{Cell, Pattern, format, parse_generations};

use super::{assert_refused, at_origin, cells, glider, open};

#[test]
fn all_of_these_are_a_glider() {
    let texts = [
        "X = 3, Y = 3, RULE = b3/s23\nbo$2bo$3o!",
        "X=3,Y=3\nBO$2BO$3O!",
        "x\u{a0}=\u{a0}3,\u{a0}y = 3, rule = B3 / S23\n\u{a0}bo$2b\u{200b}o$3o!",
        "x = 3, y = 3, rule = Conway's Life\nb o $ 2b o $ 3o !",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "y = 3; x = 3;\nrule = Life\n#C late\nbo$\n#C a ! here ends nothing\n2bo$3o!",
        "x = 0, y = 0, rule = \n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$\nxxx!",
        "Found this today!\n\nCode: Select all\n\n#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n\nThanks",
        "> x = 3, y = 3\n> bo$2bo$\n> 3o!",
        "#P -1 -1\nx = 3, y = 3\nbo$2bo$3o!",
        "#C [code] and ``` are only words here\nbo$2bo$3o!",
        "`bo$2bo$3o!`",
        "`golly` opens this:\n```life-rle\nx = 3, y = 3\nbo$2bo$3o!\n```",
        "rule = B3/S23, x = 3, y = 3, fps = 30 # a glider\nbo$2bo$3o!",
        "Look at this: x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "\"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\"",
        "Code: Select all\n\nbo$2bo$3o!",
        "\u{200e}.x.\n..x\nxxx",
        "Here it is:\n\n.O.\n..O\nOOO",
        ".#.\n..#\n###",
        "#Life 1.05\n#Rule of thumb\n#p 0 1\n..*\n***\n#p 1 0\n*",
        "bob$bbo$ooo",
        ".O\n..O\nOOO",
        "    .o.\n    ..o\n    ooo",
        ". X .\n. . X\nX X X",
        " O\n  O\nOOO",
        "#P 3 3\n.*\n\n..*\n#P 3 5\n***",
        "#life 1.05\n#R 23/3\n#P\n.*\n..*\n***",
        "#Life 1.06\n  1 0\n2,1\n\n0 2\n+1   2\n2 2\n2 2",
        "See below.\n[M2] (golly 3.3)\n.*$..*$***$",
        "[M2]\n.*$..*$***$\n#C between\n4 0 0 0 1",
        "// A comment\nScene(version: 1, cells: Rle(rows: \"bo$ 2bo$ 3o\"), name: \"Points([\")",
        "(version: 1, cells: Points([(1, 0), /* ]) */ (2, 1), (0, 2), // )\n (1, 2), (2, 2),]))",
    ];
    for text in texts {
        let opened = open(text);
        assert_eq!(at_origin(&opened.scene.pattern), glider(), "{text}");
        assert_eq!((opened.scene.rule, opened.warnings), (Default::default(), vec![]), "{text}");
    }
}

#[test]
fn stated_positions_are_kept() {
    let corner = |text| open(text).scene.pattern.bounds().unwrap().top_left();
    assert_eq!(corner("#N First\n#CXRLE Gen=3 Pos=-4, 9\nx = 1, y = 1\n$2bo!"), Cell::new(-2, 10));
    assert_eq!(corner("#P 5 -6\nx = 1, y = 1\no!"), Cell::new(5, -6));
    assert_eq!(corner("x = 14, y = 5, rule = B3/S23:T31,20\no!"), Cell::new(-7, -2));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T31,20\no!"), Cell::new(-15, -10));
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1"), Cell::new(0, 1));
    assert_eq!(corner("[M2]\n*$"), Cell::new(-4, -3));
}

#[test]
fn a_stated_rule_is_never_passed_over() {
    let texts = [
        "x = 1, y = 1, rule = B36/S23:T4,4, gen = 5\no!",
        "x = 1, y = 1, rules = B=36, S=23\no!",
        "#Rb36s23\no!",
        "#Life 1.05\n#r 23/36\n*",
        "[M2]\n#r B36/S23\n*$",
    ];
    for text in texts {
        assert!(open(text).scene.rule.to_string().starts_with("B36/S23"), "{text}");
    }
    assert_refused("Under the rule B36/S23:\nbo$2bo$3o!", "not a pattern");
}

#[test]
fn a_macrocell_root_may_be_larger_than_the_board_if_its_cells_are_not() {
    let chain: String = (4..100).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    assert_eq!(open(format!("[M2]\n*$\n{chain}100 0 0 0 97")).scene.pattern, cells([(0, 1)]));
    assert_refused(format!("[M2]\n*$\n{chain}100 97 0 0 0"), "coordinate limit");
}

#[test]
fn apgcodes_spell_their_cells() {
    let pattern = |text| open(text).scene.pattern;
    assert_eq!(pattern("XS4_33"), cells([(0, 0), (1, 0), (0, 1), (1, 1)]));
    assert_eq!(pattern("xp2_1w1x1yz1zzg"), cells([(0, 0), (3, 0), (7, 0), (47, 0), (0, 14)]));
    let page = open("https://catagolue.hatsya.com/object/xq4_153/b36s23").scene;
    assert_eq!((page.pattern.population(), page.rule.to_string().as_str()), (5, "B36/S23"));
}

#[test]
fn names_authors_and_comments_are_read() {
    let texts: [&[u8]; 4] = [
        "#N Glíder\n#O Renée\n#C “One”\n#C\n#c  two\nx = 1, y = 1\no!".as_bytes(),
        "!Name: Glíder\n!Author: Renée\n!“One”\n!\n!  two\nO".as_bytes(),
        "#Life 1.05\n#D Name: Glíder\n#D Author: Renée\n#D “One”\n#D\n#D  two\n#N\n#P\n*"
            .as_bytes(),
        "[M2]\n#N Glíder\n#O Renée\n#C “One”\n#C\n#C  two\n*$".as_bytes(),
    ];
    for text in texts {
        let scene = open(text).scene;
        assert_eq!(
            [scene.name, scene.author, scene.description],
            ["Glíder", "Renée", "“One”\n\n two"]
        );
    }
}

#[test]
fn doubtful_files_open_with_a_warning() {
    let cases = [
        ("x = 3, y = 3\nbo$2b", "cut off"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "holds 2 patterns"),
        ("x = 9, y = 1, rule = B3/S23:P4,4\n9o!", "left out: 5"),
        ("!Rule: B36/S23\nOO", "mentions the rule B36/S23"),
        ("Rule,WireWorld\nx,y\n1,2", "mentions the rule WireWorld"),
        ("[M2]\n*$\n**$\n4 0 0 0 2", "cut off"),
        ("(version: 1, rul: \"B2/S\", cells: Points([]))", "\"rul\""),
        ("(version: 1, camera: (x: 0, y: 0, zoom: NaN), cells: Points([]))", "\"camera\""),
    ];
    for (text, wanted) in cases {
        let warnings: Vec<_> = open(text).warnings.iter().map(Warning::to_string).collect();
        assert!(warnings.len() == 1 && warnings[0].contains(wanted), "{text}: {warnings:?}");
    }
}

#[test]
fn bad_files_are_refused_with_the_cause_and_the_line() {
    let cases = [
        (" \n\t\n", "empty"),
        ("#N Only a name", "empty"),
        ("Dear Bob,\nsee you at 2!", "not a pattern"),
        ("<!DOCTYPE html><p>bo$2bo$3o!", "HTML"),
        ("#MCell 4.20\n#L .A$..?", "line 2: \"?\" does not belong here in the MCell"),
        ("?O.\n..O\nOOO", "not a pattern"),
        ("bo$?\n2bo$3o!", "not a pattern"),
        ("#N Cut short\nx = 3, y = 3\n", "no cells below"),
        ("x=1, y=1\nx=2, y=1", "no cells below"),
        ("PK\x03\x04", "zip"),
        ("x = 1, y = 1\no\0o!", "binary"),
        ("x = 3, y = 3\r\nbo$\r\n2b?o!", "line 3: \"?\""),
        ("#C a\rx = 1, y = 1, rule = W111\ro!", "line 2: the Wolfram rule \"W111\""),
        ("#R Hutton32\nx = 1, y = 1\no!", "line 1: the rule \"Hutton32\""),
        (
            "x = 1, y = 1, rule = LifeHistory\nG!",
            "line 2: the rule LifeHistory has no cell state 7",
        ),
        ("#CXRLE Pos=1.5,0\nx = 1, y = 1\no!", "line 1: \"1.5\""),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "generation"),
        ("!Name: a\n.O\n.?", "line 3: \"?\""),
        ("#Life 1.06\n1 2\n3", "line 3: expected one pair"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 is the wrong size"),
        ("[M2]\n*********$", "line 2"),
        ("[M2]\n*$\n4 1 0 0", "line 3"),
        ("[M2]\n1 0 2 0 0", "no cell state 2"),
        ("3D version=1 size=50\nx=1 y=1 z=1 rule=3D3/3H\no!", "3D RLE"),
        ("# A search\nimport golly as g\ncells = [1, 2]", "Python script"),
        ("x = 1, y = 1, rule = 256ColourTest\no!", "supply its .rule file"),
        ("xs5_33", "damaged"),
        ("xp2_1_1", "two states"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "no cells"),
        ("(version: 1,\nrule: \"B9\", cells: Points([]))", "line 2: the rule \"B9\""),
        ("(version: 1,\ncells: Points([(0, 0),\n(1.5, 2)]))", "line 3"),
        ("(version: 1,\ncells: Points([\n(0, 0)]),\nspeed: fast)", "line 4"),
        ("(version: 1,\ncells: Rle(rows: \"o$\n?\"))", "line 3"),
        ("(version: 1, name: \"a\")", "cells"),
    ];
    for (text, reason) in cases {
        assert_refused(text, reason);
    }
}

#[test]
fn a_newer_scene_is_told_from_a_damaged_one_whatever_it_holds() {
    for text in
        ["(version: 3, cells: <<new>>", "(layers: {1: 'a'}, name: \"version: 1\", version: 3)"]
    {
        let error = format::read(text.as_bytes()).unwrap_err();
        assert!(matches!(error, ReadError::NewerVersion { version: 3, .. }), "{error}");
    }
}

#[test]
fn a_stated_format_is_obeyed() {
    let as_rle = format::Reader::new().format(Format::Rle).read(b"ooo").unwrap();
    assert_eq!((as_rle.format, open("ooo").format), (Format::Rle, Format::Plaintext));
    assert!(format::Reader::new().format(Format::Macrocell).read(b"bo$2bo$3o!").is_err());
    assert_eq!(
        format::Reader::new().format(Format::Macrocell).read(b"[M2]").unwrap().scene.pattern,
        Pattern::new()
    );
}

#[test]
fn file_names_choose_formats() {
    let cases = [
        ("a.b.RLE", Some(Format::Rle)),
        ("a.mc.gz", Some(Format::Macrocell)),
        ("a.lif", Some(Format::Life106)),
    ];
    for (name, format) in cases.into_iter().chain([("rle", None), ("a.gz", None), ("a.txt", None)])
    {
        assert_eq!(Format::from_file_name(name), format, "{name}");
    }
}

#[test]
fn generations_are_read_exactly_or_not_at_all() {
    let good = [
        ("0", 0),
        (" 1,000 ", 1000),
        ("1_000_000", 1_000_000),
        ("1E+6", 1_000_000),
        ("2.50e1", 25),
    ];
    for (text, number) in good.into_iter().chain([("1e38", 10u128.pow(38)), ("2^127", 1 << 127)]) {
        assert_eq!(parse_generations(text), Ok(number), "{text}");
    }
    for text in [
        "", "-1", "1.5", "1.000", "1,5", "1,0000", "1e-1", "1.25e1", "e5", "2^", "2^128", "1e39",
        "ten",
    ] {
        assert!(parse_generations(text).is_err(), "{text}");
    }
}
