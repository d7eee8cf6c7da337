//! Share links: a whole scene in the fragment of an address, where no server sees it.
//!
//! `#v1=` is followed by the scene in RON, compressed with zlib, in URL-safe base64 without
//! padding. zlib's checksum detects a link that was cut short or mistyped. `#pattern=` is for
//! links written by hand: it takes a built-in scene's name, or any pattern text, percent-encoded.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::bufread::ZlibDecoder;
use percent_encoding::percent_decode_str;
use vivarium_engine::message::excerpt;

use super::apgcode;
use crate::shared::{LINK_VERSION, MAX_LINK_BYTES, MAX_SCENE_BYTES, ReadError, after, head};

enum Key {
    Version(u64),
    Pattern,
}

/// The kind of link that `text` is, and what follows the `=`.
fn parts(text: &str) -> Option<(Key, &str)> {
    let text = text.trim().trim_start_matches(['<', '"', '\'']);
    let (address, _) = head(text, 4096).split_once('#')?;
    let (key, value) = text[address.len() + 1..].split_once('=')?;
    if address.contains(char::is_whitespace) {
        None
    } else if key.eq_ignore_ascii_case("pattern") {
        Some((Key::Pattern, value))
    } else {
        Some((Key::Version(after(key, "v")?.parse().ok()?), value))
    }
}

/// Whether `text` has the form of a share link.
pub fn is_link(text: &str) -> bool {
    parts(head(text, 8192)).is_some()
}

/// The text that a link carries.
pub enum Payload {
    /// A scene in RON.
    Scene(String),
    /// A pattern in any format but a link.
    Pattern(String),
    /// The name of a built-in scene.
    Name(String),
}

pub fn payload(link: &str) -> Result<Payload, ReadError> {
    let (key, value) = parts(link).ok_or(ReadError::DamagedLink)?;
    // Mail and chat programs add line breaks and escapes, so a link may be longer than it was.
    if value.len() > 4 * MAX_LINK_BYTES {
        return Err(ReadError::LinkTooLong);
    }
    match key {
        Key::Version(version) if version > LINK_VERSION => Err(ReadError::NewerVersion { version }),
        Key::Version(_) => unpack(value).map(Payload::Scene).ok_or(ReadError::DamagedLink),
        Key::Pattern => {
            // A form writes a space as `+`, and then a real plus sign is escaped.
            let spaced =
                if value.contains("%20") { value.to_owned() } else { value.replace('+', " ") };
            let text = percent_decode_str(&spaced).decode_utf8_lossy();
            if is_link(&text) {
                Err(ReadError::DamagedLink)
            } else if is_name(&text) {
                Ok(Payload::Name(excerpt(text.replace('+', " ").trim())))
            } else {
                Ok(Payload::Pattern(text.into_owned()))
            }
        }
    }
}

fn is_name(text: &str) -> bool {
    let text = text.trim();
    let is_pattern = text.contains(['\n', '\r', '$', '!', '=', '[', '{', '*', ',', ';'])
        || text.starts_with(['(', '.']);
    !text.is_empty() && !is_pattern && !apgcode::is_code(text)
}

/// The scene's text. Whatever follows the compressed data, such as a full stop, is passed over.
fn unpack(value: &str) -> Option<String> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let digits: Vec<u8> = percent_decode_str(value)
        .filter(|byte| !byte.is_ascii_whitespace())
        .take_while(is_digit)
        .collect();
    let packed = URL_SAFE_NO_PAD.decode(digits).ok()?;
    let mut text = String::new();
    ZlibDecoder::new(&packed[..])
        .take(MAX_SCENE_BYTES as u64 + 1)
        .read_to_string(&mut text)
        .ok()?;
    (text.len() <= MAX_SCENE_BYTES).then_some(text)
}
