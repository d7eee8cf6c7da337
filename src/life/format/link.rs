//! Share links: a whole scene in the fragment of an address, where no server sees it.
//!
//! `#v1=` is followed by the scene in RON, compressed with zlib, in URL-safe base64 without
//! padding. zlib's checksum shows up a link that was cut short or mistyped. `#pattern=` is for
//! links written by hand: it takes a built-in scene's name, or any pattern text, percent-encoded.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::{Compression, bufread::ZlibDecoder, write::ZlibEncoder};
use percent_encoding::percent_decode_str;

use super::sink::Sink;
use super::source::{Source, after, head};
use super::{Format, Opened, ReadError, WriteError, apgcode, read_paced, ron};
use crate::life::Scene;
use crate::life::job::finish;
use crate::life::message::excerpt;

const VERSION: u64 = 1;
const MAX_LINK_BYTES: usize = 32_000;
/// The longest scene that is worth trying to compress.
const MAX_SCENE_BYTES: usize = 1 << 20;

/// A link to `scene` for the Vivarium site at `base`, or an error if it would pass 32 KB.
///
/// ```
/// use vivarium::life::{Pattern, Scene, format};
///
/// let scene = Scene::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)])?);
/// let link = format::link(&scene, "https://example.org/life/")?;
///
/// assert_eq!(format::read(link.as_bytes())?.scene, scene);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(scene: &Scene, base: &str) -> Result<String, WriteError> {
    let text = finish(async |pace| {
        let mut sink = Sink::new(Format::Link, MAX_SCENE_BYTES, pace);
        ron::write(scene, &mut sink).await?;
        sink.finish()
    })?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    for chunk in text.bytes.chunks(16 << 10) {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        if encoder.get_ref().len() > MAX_LINK_BYTES {
            return Err(WriteError::LinkTooLong);
        }
    }
    let packed = URL_SAFE_NO_PAD.encode(encoder.finish().expect("writing to memory cannot fail"));
    let base = base.trim().split('#').next().unwrap_or_default().replace(' ', "%20");
    let link = format!("{base}#v{VERSION}={packed}");
    if link.len() <= MAX_LINK_BYTES { Ok(link) } else { Err(WriteError::LinkTooLong) }
}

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

pub async fn read(source: Source<'_>) -> Result<Opened, ReadError> {
    let (key, value) = parts(source.rest).ok_or(ReadError::DamagedLink)?;
    // Mail and chat programs add line breaks and escapes, so a link may have grown on its way.
    if value.len() > 4 * MAX_LINK_BYTES {
        return Err(ReadError::LinkTooLong);
    }
    let opened = match key {
        Key::Version(version) if version > VERSION => {
            return Err(ReadError::NewerVersion { version });
        }
        Key::Version(_) => {
            let text = unpack(value).ok_or(ReadError::DamagedLink)?;
            ron::read(Source::new(&text, source.pace)).await?
        }
        Key::Pattern => {
            // A form writes a space as `+`, and then a real plus sign is escaped.
            let spaced =
                if value.contains("%20") { value.to_owned() } else { value.replace('+', " ") };
            let text = percent_decode_str(&spaced).decode_utf8_lossy();
            if is_link(&text) {
                return Err(ReadError::DamagedLink);
            } else if is_name(&text) {
                return Err(ReadError::Named { name: excerpt(text.replace('+', " ").trim()) });
            }
            Box::pin(read_paced(text.as_bytes(), None, source.pace)).await?
        }
    };
    Ok(Opened { format: Format::Link, ..opened })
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
