//! Text encodings. The expected characters come from the Unicode and WHATWG Encoding standards.

use vivarium::life::format::Warning;

use super::{glider, open};

const GLIDER: &str = "\nx = 3, y = 3\nbo$2bo$3o!\n";

fn name_and_warnings(file: impl AsRef<[u8]>) -> (String, Vec<Warning>) {
    let opened = open(file);
    assert_eq!(opened.scene.pattern, glider());
    (opened.scene.name, opened.warnings)
}

#[test]
fn utf_8_opens_with_or_without_a_mark_and_utf_16_with_one() {
    let name = "Gleiter \u{e9} \u{6ed1} \u{1f680}";
    let text = format!("\u{feff}#N {name}{GLIDER}");
    let files: [Vec<u8>; 4] = [
        text.clone().into(),
        text.replace('\u{feff}', "").into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for file in files {
        assert_eq!(name_and_warnings(file), (name.into(), vec![]));
    }
}

#[test]
fn a_lone_surrogate_becomes_the_replacement_character() {
    let units = "\u{feff}#N a".encode_utf16().chain([0xd800]).chain(GLIDER.encode_utf16());
    assert_eq!(open(Vec::from_iter(units.flat_map(u16::to_le_bytes))).scene.name, "a\u{fffd}");
}

#[test]
fn comments_in_an_older_encoding_lose_letters_with_a_warning() {
    let file = [b"#N Caf\xc3\xa9 Caf\xe9", GLIDER.as_bytes()].concat();
    assert_eq!(name_and_warnings(file), ("Café Caf\u{fffd}".into(), vec![Warning::LettersLost]));
    assert_eq!(name_and_warnings(format!("#N Caf\u{fffd}{GLIDER}")).1, []);
}
