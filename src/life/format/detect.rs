//! Telling a file's format from its contents.

use super::decode::PADDING;
use super::source::{Source, after};
use super::{Format, ReadError};

/// Narrows `source` to the pattern itself.
pub async fn unwrap(source: &mut Source<'_>) -> Result<(), ReadError> {
    source.rest = source.rest.trim_start_matches('\u{feff}').trim_end_matches(PADDING);
    if source.rest.trim_start().is_empty() { Err(ReadError::Empty) } else { Ok(()) }
}

pub async fn format(source: Source<'_>) -> Result<Format, ReadError> {
    let text = source.rest.trim_start();
    Ok(if after(text, "[M2]").is_some() {
        Format::Macrocell
    } else if text.starts_with(['(', '/']) {
        Format::Ron
    } else if super::link::is_link(text) {
        Format::Link
    } else {
        Format::Rle
    })
}
