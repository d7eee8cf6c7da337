//! From a file's bytes to its text.

use std::borrow::Cow;

use crate::life::format::shared::error::ReadError;
use crate::life::job::Pace;

const CHUNK: usize = 128 << 10;

/// The first bytes of files that people open by mistake.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\x89PNG", "PNG"),
    (b"GIF8", "GIF"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"%PDF", "PDF"),
    (b"PK\x03\x04", "zip (or .xlsx, .docx)"),
    (b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"{\\rtf", "RTF"),
];

/// The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. UTF-8 is not copied.
pub async fn text<'a>(bytes: &'a [u8], pace: &Pace) -> Result<Cow<'a, str>, ReadError> {
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ReadError::Foreign { kind });
    }
    let text = if let Some((width, big_endian)) = wide_encoding(bytes) {
        let units = bytes.chunks_exact(width).map(|unit| {
            let append = |value, &byte| value << 8 | u32::from(byte);
            if big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) }
        });
        let text = if width == 2 {
            gather(char::decode_utf16(units.map(|unit| unit as u16)).map(Result::ok), pace).await
        } else {
            gather(units.map(char::from_u32), pace).await
        };
        Cow::Owned(text)
    } else if let Ok(text) = str::from_utf8(bytes) {
        Cow::Borrowed(text)
    } else {
        // Stretch by stretch, as a file that has been through two editors may hold both.
        let characters = bytes.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| windows_1252(byte)))
        });
        Cow::Owned(gather(characters.map(Some), pace).await)
    };
    match memchr::memchr(0, text.trim_end_matches(PADDING).as_bytes()) {
        Some(_) => Err(ReadError::Binary),
        None => Ok(text),
    }
}

/// What DOS and some clipboards leave after the end of a text.
pub const PADDING: [char; 2] = ['\0', '\x1a'];

/// Byte order marks, and what web pages slip into text to wrap it or set its direction.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The bytes in a code unit and whether the highest comes first, for UTF-16 and UTF-32. Without a
/// byte order mark, the zeros give them away, as every format starts in ASCII.
fn wide_encoding(bytes: &[u8]) -> Option<(usize, bool)> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..] => Some((4, false)),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..] => Some((4, true)),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some((2, false)),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some((2, true)),
        _ => None,
    }
}

async fn gather(characters: impl Iterator<Item = Option<char>>, pace: &Pace) -> String {
    let mut text = String::new();
    for (index, character) in characters.enumerate() {
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
        if index % CHUNK == CHUNK - 1 {
            pace.yield_now().await;
        }
    }
    text
}

/// Latin-1, with the letters and punctuation that Windows puts in place of its control codes.
fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let replaced =
        (0x80..0xa0).contains(&byte).then(|| FROM_0X80.chars().nth((byte - 0x80).into()));
    replaced.flatten().unwrap_or(byte.into())
}
