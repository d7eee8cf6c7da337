//! Text encodings. The expected characters come from the Unicode and WHATWG Encoding standards.

use super::{glider, open};

const GLIDER: &str = "\nx = 3, y = 3\nbo$2bo$3o!\n";

fn name_of(name: &[u8]) -> String {
    let scene = open([b"#N ", name, GLIDER.as_bytes()].concat()).scene;
    assert_eq!(scene.pattern, glider());
    scene.name
}

#[test]
fn utf_16_and_utf_32_open_in_both_byte_orders_with_or_without_a_mark() {
    let name = "Gleiter \u{e9} \u{6ed1} \u{1f680}";
    for mark in ["", "\u{feff}"] {
        let text = format!("{mark}#N {name}{GLIDER}");
        let files: [Vec<u8>; 4] = [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        for file in files {
            let scene = open(file).scene;
            assert_eq!((scene.name.as_str(), scene.pattern), (name, glider()));
        }
    }
}

#[test]
fn a_lone_surrogate_becomes_the_replacement_character() {
    let units = "#N a".encode_utf16().chain([0xd800]).chain(GLIDER.encode_utf16());
    assert_eq!(open(Vec::from_iter(units.flat_map(u16::to_le_bytes))).scene.name, "a\u{fffd}");
}

#[test]
fn bytes_that_are_not_utf_8_are_windows_1252() {
    assert_eq!(name_of(b"\x93Caf\xe9\x94 \x80 \x81 \x9f"), "“Café” € \u{81} Ÿ");
}

#[test]
fn utf_8_and_windows_1252_may_share_a_file() {
    assert_eq!(name_of(b"Caf\xc3\xa9 Caf\xe9"), "Café Café");
}
