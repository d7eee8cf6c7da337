//! What a file's name says about it, and the fingerprint that stored files are named by.

use vivarium_engine::job::{JobContext, finish};
use vivarium_formats::{has_pattern_ending, rule_stem};

/// Whether a file of this name is worth trying as a pattern.
pub fn may_be_pattern(name: &str) -> bool {
    has_pattern_ending(name) || has_ending(name, &["txt", "csv", "tsv", "json", "zip"])
}

/// Whether a collection has a use for a file of this name.
pub fn is_collected(name: &str) -> bool {
    may_be_pattern(name) || rule_stem(name).is_some()
}

pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.to_lowercase().rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

/// A file's name without its folders, its extension and `.gz`.
pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or_default();
    let name = name.strip_suffix(".gz").unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A checksum and length that identify a file's contents.
pub fn fingerprint(bytes: &[u8]) -> String {
    finish(async |cx| fingerprint_of(chunks(bytes), cx).await)
}

/// The fingerprint of some chunks together. It yields between them.
pub async fn fingerprint_of(chunks: impl Iterator<Item: AsRef<[u8]>>, cx: &JobContext) -> String {
    let (mut checksum, mut length) = (flate2::Crc::new(), 0);
    for chunk in chunks {
        checksum.update(chunk.as_ref());
        length += chunk.as_ref().len();
        cx.yield_now().await;
    }
    format!("{:08x}{length:x}", checksum.sum())
}

/// Parts that take less than a millisecond each.
pub fn chunks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunks(128 << 10)
}
