//! The files in `tests/inputs`, whose expected values come from Golly or a format's description,
//! and those in `tests/fixtures`, which every later version must still open.

use std::fs;

use serde_json::Value;
use vivarium::life::format::Reader;
use vivarium::life::{Behaviour, Camera, Cell, Pattern, Rect, format};

use super::{at_origin, glider, gzipped, open, test_file};

fn samples(kind: &str) -> Vec<(String, Vec<u8>, Value)> {
    let expected = fs::read(test_file("inputs/expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let sample = |(name, wanted): (&String, &Value)| {
        (
            name.clone(),
            fs::read(test_file(&format!("inputs/{kind}/{name}"))).unwrap(),
            wanted.clone(),
        )
    };
    expected[kind].as_object().unwrap().iter().map(sample).collect()
}

#[test]
fn good_samples_give_their_cells_rule_and_generation() {
    for (name, bytes, wanted) in samples("good") {
        let is_flat = wanted["flags"][0] == "--no-history";
        let reader = if is_flat { Reader::new().drop_marks() } else { Reader::new() };
        let scene = reader.read(&bytes).expect(&name).scene;
        let cells: Vec<(i64, i64)> = serde_json::from_value(wanted["cells"].clone()).unwrap();
        assert_eq!(at_origin(&scene.pattern), Pattern::from_cells(cells).unwrap(), "{name}");
        assert_eq!(wanted["rule"], scene.rule.to_string(), "{name}");
        assert_eq!(wanted["generation"], scene.generation.to_string(), "{name}");
        if let Ok(origin) = serde_json::from_value::<(i64, i64)>(wanted["origin"].clone()) {
            assert_eq!(scene.pattern.bounds().unwrap().top_left(), Cell::from(origin), "{name}");
        }
    }
}

#[test]
fn bad_samples_are_refused_with_their_cause() {
    for (name, bytes, wanted) in samples("bad") {
        let message = format::read(&bytes).expect_err(&name).to_string().to_lowercase();
        let words = wanted["error_mentions"].as_array().unwrap();
        assert!(
            words.iter().any(|word| message.contains(word.as_str().unwrap())),
            "{name}: {message}"
        );
    }
}

#[test]
fn encodings_line_endings_and_wrappers_change_nothing() {
    for (name, bytes, _) in samples("good") {
        let Some(text) = String::from_utf8(bytes).ok().filter(|text| text.is_ascii()) else {
            continue;
        };
        let text = text.replace("\r\n", "\n");
        let utf16 =
            |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let (first, second) = text.as_bytes().split_at(text.len() / 2);
        let mut variants: Vec<Vec<u8>> = vec![
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\r\r\n").into(),
            text.replace('\n', " \t\n").into(),
            text.trim_end().into(),
            format!("\u{feff}\n\n{text}\n\n\x1a").into(),
            utf16(format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(format!("\u{feff}{text}"), u16::to_be_bytes),
            gzipped(text.as_bytes()),
            gzipped(&gzipped(text.as_bytes())),
            [gzipped(first), gzipped(second)].concat(),
        ];
        if !text.contains("[code]") {
            variants.push(format!("Try this:\n```text\n{text}\n```\nNice, no?").into());
            variants.push(format!("Look! [CODE]{text}[/CODE] See?").into());
        }
        for (index, variant) in variants.into_iter().enumerate() {
            assert_eq!(open(variant).scene, open(&text).scene, "variant {index} of {name}");
        }
    }
}

#[test]
fn version_1_scenes_and_links_still_open() {
    let fixture = |name: &str| open(fs::read(test_file(&format!("fixtures/{name}"))).unwrap());
    for name in ["v1-everything.ron", "v1-link.txt"] {
        let format::Opened { scene, warnings, .. } = fixture(name);
        assert_eq!(warnings, []);
        assert_eq!(scene.pattern, glider().translated(-7, 12).unwrap());
        assert_eq!(
            (scene.name.as_str(), scene.author.as_str()),
            ("Gleiter \"ü\"", "Richard K. Guy")
        );
        assert_eq!(scene.description, "Two\nlines.");
        assert_eq!(
            (scene.tags, scene.year),
            (vec!["spaceship".to_owned(), "small".to_owned()], Some(1969))
        );
        assert_eq!(scene.behaviour, Some(Behaviour::Spaceship { period: 4, dx: 1, dy: 1 }));
        assert_eq!(
            (scene.rule.to_string().as_str(), scene.generation),
            ("B36/S23:T64,48", 1 << 64)
        );
        assert_eq!(
            (scene.camera, scene.speed),
            (Some(Camera::new(-6, 13, 12.5)), Some(f64::INFINITY))
        );
    }
    assert_eq!(
        fixture("v1-macrocell.ron").scene.pattern,
        Pattern::filled(Rect::new((0, 1), (31, 32)))
    );
}
