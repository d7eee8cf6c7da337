//! `life::format`.

use vivarium::life::format::{
    Format, MAX_FILE_BYTES, Opened, ReadError, Warning, WriteError, Written, link, read, read_as,
    write,
};
use vivarium::life::{Cell, Limit, Pattern, Rule, RuleError, Scene};

use crate::{cells, glider, rule};

#[test]
fn every_format_has_its_names() {
    let (all, writable): (&'static [Format], &'static [Format]) = (Format::ALL, Format::WRITABLE);
    for (format, name, shown, extension) in [
        (Format::Ron, "ron", "RON", "ron"),
        (Format::Rle, "rle", "RLE", "rle"),
        (Format::Macrocell, "macrocell", "macrocell", "mc"),
        (Format::Plaintext, "plaintext", "plaintext", "cells"),
        (Format::Life105, "life105", "Life 1.05", "lif"),
        (Format::Life106, "life106", "Life 1.06", "lif"),
        (Format::Board, "board", "0/1 rows", "json"),
        (Format::List, "list", "x,y list", "csv"),
        (Format::Apgcode, "apgcode", "apgcode", "txt"),
        (Format::Link, "link", "link", "txt"),
    ] {
        assert!(all.contains(&format));
        assert_eq!((format.name(), Format::from_name(name)), (name, Some(format)));
        assert_eq!((format.to_string().as_str(), format.extension()), (shown, extension));
    }
    assert!(writable.contains(&Format::Rle));
    assert_eq!(Format::from_name("nonsense"), None);
    assert_eq!(Format::from_file_name("glider"), None);
    assert_eq!(MAX_FILE_BYTES, 256usize << 20);
}

#[test]
fn every_format_is_detected_and_read() {
    for (expected, text) in [
        (Format::Ron, r#"(version: 1, cells: Rle(rows: "bo$2bo$3o!"))"#),
        (Format::Rle, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"),
        (Format::Macrocell, "[M2] (golly)\n.*$..*$***$\n4 0 0 0 1\n"),
        (Format::Plaintext, "!Name: Glider\n.O.\n..O\nOOO\n"),
        (Format::Life105, "#Life 1.05\n#P 0 0\n.*\n..*\n***\n"),
        (Format::Life106, "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        (Format::Board, "[[0,1,0],[0,0,1],[1,1,1]]"),
        (Format::List, "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n"),
        (Format::Apgcode, "xq4_456"),
        (Format::Link, "https://example.org/#pattern=bo%242bo%243o!"),
    ] {
        let Opened { scene, format, warnings, alternative, .. } = read(text.as_bytes()).unwrap();
        assert_eq!((format, warnings), (expected, Vec::<Warning>::new()));
        assert_eq!(scene.pattern.moved_to(Cell::new(0, 0)).unwrap(), glider(), "{format}");
        assert!(alternative.is_none());
    }
}

#[test]
fn what_is_written_reads_back() {
    for (name, format) in [
        ("glider.ron", Format::Ron),
        ("glider.RLE.gz", Format::Rle),
        ("glider.mc", Format::Macrocell),
        ("glider.cells", Format::Plaintext),
        ("glider.lif", Format::Life106),
        ("glider.json", Format::Board),
    ] {
        assert_eq!(Format::from_file_name(name), Some(format));
        assert!(Format::WRITABLE.contains(&format));
        let bytes: Vec<u8> = write(&Scene::new(glider()), format).unwrap().bytes;
        let pattern = read_as(&bytes, format).unwrap().scene.pattern;
        assert_eq!(pattern.moved_to(Cell::new(0, 0)).unwrap(), glider(), "{name}");
    }
}

#[test]
fn rle_is_written_as_other_programs_write_it() {
    let Written { bytes, warnings, .. } = write(&Scene::new(glider()), Format::Rle).unwrap();
    assert_eq!(bytes, b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(warnings, Vec::<Warning>::new());
}

#[test]
fn writing_warns_of_what_the_format_drops() {
    let mut scene = Scene::new(glider());
    scene.rule = rule("B36/S23");
    let warnings = write(&scene, Format::Plaintext).unwrap().warnings;
    assert!(matches!(
        &warnings[..],
        [Warning::RuleLost { rule, implied, .. }] if rule == "B36/S23" && implied == "B3/S23"
    ));
}

#[test]
fn two_columns_of_0s_and_1s_have_two_readings() {
    let text = b"0,1\n1,0\n";
    let opened = read(text).unwrap();
    assert!(matches!(opened.warnings[..], [Warning::CouldBeBoard { .. }]));
    assert_eq!((opened.format, opened.scene.pattern), (Format::List, cells(&[(0, 1), (1, 0)])));
    let alternative: Box<Opened> = opened.alternative.unwrap();
    assert_eq!(alternative.format, Format::Board);
    assert_eq!(alternative.scene, read_as(text, Format::Board).unwrap().scene);
}

#[test]
fn a_history_file_keeps_its_marks() {
    let scene = read(b"x = 5, y = 1, rule = LifeHistory\nABCDE!").unwrap().scene;
    assert_eq!(scene.rule.to_string(), "LifeHistory");
    assert_eq!(scene.rule.live_cells(&scene.pattern), cells(&[(0, 0), (2, 0), (4, 0)]));
    assert_eq!(scene.pattern.population(), 5);
}

#[test]
fn a_link_carries_its_scene() {
    let scene = Scene::new(glider());
    let address: String = link(&scene, "https://example.org/life/").unwrap();
    assert!(address.starts_with("https://example.org/life/#v1="));
    assert_eq!(read(address.as_bytes()).unwrap().scene, scene);
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    let error = read(b"#Life 1.06\n0 0\n1 2 3\n").unwrap_err();
    assert!(matches!(error, ReadError::AtLine { line: 3, .. }));
    assert!(matches!(error.cause(), ReadError::NotAPair { .. }));
    assert!(matches!(read(b""), Err(ReadError::Empty { .. })));
    assert!(matches!(read(b"\x1f\x8b\x08"), Err(ReadError::Gzip { .. })));
}

#[test]
fn limits_and_rule_errors_convert_to_format_errors() {
    let limit: Limit = Pattern::from_cells([(i64::MAX, 0)]).unwrap_err();
    let refusal: RuleError = "".parse::<Rule>().unwrap_err();
    assert!(matches!(limit.clone().into(), ReadError::Limit { limit: kept, .. } if kept == limit));
    assert!(matches!(limit.clone().into(), WriteError::Limit { limit: kept, .. } if kept == limit));
    assert!(matches!(refusal.clone().into(), ReadError::Rule { cause, .. } if cause == refusal));
}
