//! From a file's bytes to its text.

use std::borrow::Cow;

use vivarium_engine::{JobContext, Memory};

use crate::shared::ReadError;

/// The first bytes of files that people open by mistake.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\x89PNG", "PNG"),
    (b"GIF8", "GIF"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"%PDF", "PDF"),
    (b"PK\x03\x04", "zip"),
    (b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (b"Rar!\x1a", "RAR"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"{\\rtf", "RTF"),
];

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark. Invalid bytes become U+FFFD.
/// Valid UTF-8 is not copied.
pub async fn text<'a>(
    bytes: &'a [u8],
    memory: Memory,
    cx: &JobContext,
) -> Result<Cow<'a, str>, ReadError> {
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ReadError::Foreign { kind });
    }
    if cfg!(small_player) {
        return str::from_utf8(bytes).map(Cow::from).map_err(|_| ReadError::Binary);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if let Cow::Owned(copy) = &text {
        memory.check(copy.len())?;
        cx.yield_now().await;
    }
    match memchr::memchr(0, text.trim_end_matches(PADDING).as_bytes()) {
        Some(_) => Err(ReadError::Binary),
        None => Ok(text),
    }
}

/// A name in a zip, which is in UTF-8 or else in DOS's code page 437.
pub fn name_in_zip(bytes: &[u8]) -> String {
    const UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
        └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
    let letter = |&byte: &u8| {
        let upper = byte.checked_sub(128).and_then(|at| UPPER_HALF.chars().nth(at.into()));
        upper.unwrap_or(byte.into())
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(letter).collect(), str::to_owned)
}

/// What DOS and some clipboards leave after the end of a text.
pub const PADDING: [char; 2] = ['\0', '\x1a'];

/// Byte order marks, and what web pages slip into text to wrap it or set its direction.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
