//! From a file's bytes to its text.

use std::borrow::Cow;

use unicode_bom::Bom;
use vivarium_engine::job::JobContext;
use vivarium_engine::{Limit, Memory};
use yore::code_pages::CP1252;

use crate::shared::error::ReadError;

/// The characters decoded between two yields.
const CHUNK: usize = 128 << 10;

/// The first bytes of files that people open by mistake.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\x89PNG", "PNG"),
    (b"GIF8", "GIF"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"%PDF", "PDF"),
    (b"PK\x03\x04", "zip"),
    (b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"{\\rtf", "RTF"),
];

/// The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. UTF-8 is not copied.
pub async fn text<'a>(
    bytes: &'a [u8],
    memory: Memory,
    cx: &JobContext,
) -> Result<Cow<'a, str>, ReadError> {
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ReadError::Foreign { kind });
    }
    let text = decode(bytes, memory, cx).await?;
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

/// Without a byte order mark, UTF-16 and UTF-32 are recognised by their zero bytes, since every
/// format starts in ASCII.
async fn decode<'a>(
    bytes: &'a [u8],
    memory: Memory,
    cx: &JobContext,
) -> Result<Cow<'a, str>, Limit> {
    match (Bom::from(bytes), bytes) {
        (Bom::Utf32Le, _) | (_, [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..]) => {
            collect(utf32(bytes, u32::from_le_bytes), memory, cx).await
        }
        (Bom::Utf32Be, _) | (_, [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..]) => {
            collect(utf32(bytes, u32::from_be_bytes), memory, cx).await
        }
        (Bom::Utf16Le, _) | (_, [1..=255, 0, 1..=255, 0, ..]) => {
            collect(utf16(bytes, u16::from_le_bytes), memory, cx).await
        }
        (Bom::Utf16Be, _) | (_, [0, 1..=255, 0, 1..=255, ..]) => {
            collect(utf16(bytes, u16::from_be_bytes), memory, cx).await
        }
        _ if let Ok(text) = str::from_utf8(bytes) => Ok(Cow::Borrowed(text)),
        _ => collect(utf8_or_windows_1252(bytes), memory, cx).await,
    }
}

fn utf32(bytes: &[u8], unit: impl Fn([u8; 4]) -> u32) -> impl Iterator<Item = Option<char>> {
    bytes.as_chunks().0.iter().copied().map(unit).map(char::from_u32)
}

fn utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> impl Iterator<Item = Option<char>> {
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).map(Result::ok)
}

/// Only the bytes that are not valid UTF-8 are Windows-1252: a file that two editors have changed
/// may hold both.
fn utf8_or_windows_1252(bytes: &[u8]) -> impl Iterator<Item = Option<char>> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let windows = chunk.invalid().iter().map(|&byte| CP1252.decode_byte(byte));
        chunk.valid().chars().chain(windows).map(Some)
    })
}

async fn collect(
    characters: impl Iterator<Item = Option<char>>,
    memory: Memory,
    cx: &JobContext,
) -> Result<Cow<'static, str>, Limit> {
    let mut text = String::new();
    for (index, character) in characters.enumerate() {
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
        if index % CHUNK == CHUNK - 1 {
            memory.check(text.len())?;
            cx.yield_now().await;
        }
    }
    Ok(Cow::Owned(text))
}
