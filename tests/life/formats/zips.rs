//! Zip archives.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::CompressionMethod;
use vivarium::life::format::{Format, Warning};

use super::{FADE, assert_refused, glider, open};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

/// An archive whose files are deflated, apart from the shortest.
pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(name, text) in files {
        let is_stored = text.len() <= GLIDER.len();
        let method = if is_stored { CompressionMethod::STORE } else { CompressionMethod::DEFLATE };
        let (mut entry, config) =
            archive.new_file(name).compression_method(method).start().unwrap();
        let sink: Box<dyn Write> = match is_stored {
            true => Box::new(&mut entry),
            false => Box::new(DeflateEncoder::new(&mut entry, Compression::fast())),
        };
        let mut writer = config.wrap(sink);
        writer.write_all(text.as_bytes()).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// Sets the size that the directory states for its last file.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let header = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[header + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn the_pattern_nearest_the_top_opens_with_the_rule_file_beside_it() {
    let fading = "x = 2, y = 1, rule = Fade\nAB!";
    let files =
        [("old/a.rle", GLIDER), ("notes.txt", "Hi"), ("b.rle", fading), ("rules/Fade.RULE", FADE)];
    let opened = open(zipped(&files));
    assert_eq!((opened.format, opened.scene.rule.states()), (Format::Zip, 3));
    assert!(
        matches!(&opened.warnings[..], [Warning::OneOfSeveral { name, count: 2, .. }] if name == "b.rle")
    );
    assert_eq!(
        open(zipped(&[("readme", "Hello there."), ("ship", GLIDER)])).scene.pattern,
        glider()
    );
}

#[test]
fn a_zip_that_does_not_open_says_why() {
    assert_refused(zipped(&[]), "no pattern file");
    assert_refused(zipped(&[("Fade.rule", FADE)]), "rule file for \"Fade\"");
    assert_refused(zipped(&[("deep/a.rle", "x = 1, y = 1\no\n?!")]), "a.rle, in the zip: line 3:");
    let good = zipped(&[("a.rle", GLIDER)]);
    assert_refused(&good[..good.len() - 9], "truncated");
    let mut flipped = good.clone();
    flipped[good.iter().position(|&byte| byte == b'$').unwrap()] = b'o';
    assert_refused(flipped, "damaged");
    assert_refused(claiming(good, 3), "damaged");
}

#[test]
fn a_zip_past_its_limits_is_refused_in_little_memory() {
    let pattern = ("a.rle", "x = 1, y = 1, rule = Fade\nA!");
    let refusals = [
        (claiming(zipped(&[pattern]), 300 << 20), "256 MiB"),
        (claiming(zipped(&[pattern]), 200 << 20), "damaged"),
        (claiming(zipped(&[pattern, ("Fade.rule", FADE)]), 17 << 20), "16 MiB"),
        (claiming(zipped(&[("a.rle", &" ".repeat(8 << 20))]), 1000), "damaged"),
        (zipped(&vec![("a.rle", ""); 10_001]), "10,000"),
    ];
    for (zip, reason) in refusals {
        let used = allocation_counter::measure(|| assert_refused(&zip, reason));
        assert!(used.bytes_max < 4 << 20, "{reason}: {used:?}");
    }
}

#[test]
fn a_zip_at_its_limits_opens() {
    let mut files = vec![("a.png", ""); 9_999];
    files.push(("a.rle", GLIDER));
    assert_eq!(open(zipped(&files)).scene.pattern, glider());
    let after =
        |others| zipped(&[vec![("readme", "Hello there."); others], vec![("a", GLIDER)]].concat());
    assert_eq!(open(after(7)).scene.pattern, glider());
    assert_refused(after(8), "no pattern file");
}

#[test]
fn of_two_rule_files_with_one_name_the_nearer_is_taken() {
    let (pattern, other) = ("x = 1, y = 1, rule = Fade\nA!", FADE.replace("states:3", "states:4"));
    for near in ["new/Fade.rule", "new/rules/Fade.rule", "Fade.rule"] {
        let zip = zipped(&[("old/Fade.rule", &other), (near, FADE), ("new/a.rle", pattern)]);
        assert_eq!(open(zip).scene.rule.states(), 3, "{near}");
    }
}

#[test]
fn only_a_document_is_taken_for_one() {
    for marker in ["deep/inside/mimetype", "mimetype"] {
        assert_eq!(open(zipped(&[(marker, "text"), ("a.rle", GLIDER)])).scene.pattern, glider());
    }
    assert_refused(zipped(&[("mimetype", "text"), ("content.xml", "<a/>")]), ".ods");
}

#[test]
fn a_name_that_is_not_utf_8_is_in_code_page_437() {
    let pattern = "x = 1, y = 1, rule = Señal\nA!";
    let mut zip = zipped(&[("a.rle", pattern), ("Se?al.rule", FADE)]);
    while let Some(at) = zip.windows(5).position(|bytes| bytes == b"Se?al") {
        zip[at + 2] = 0xa4;
    }
    assert_eq!(open(zip).scene.rule.to_string(), "Señal");
}
