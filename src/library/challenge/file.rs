//! Challenge files, and the ones that are built in.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Challenge;
use crate::life::{Pattern, Rect};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/challenges");

/// The built-in challenges, in the order of their file names.
pub fn built_in() -> &'static [Challenge] {
    static CHALLENGES: LazyLock<Vec<Challenge>> = LazyLock::new(|| {
        let mut files: Vec<_> = FILES.files().collect();
        files.sort_by_key(|file| file.path());
        // A test checks that no file is dropped here.
        let read = |file: &include_dir::File| {
            parse(file.path().file_stem()?.to_str()?, file.contents_utf8()?).ok()
        };
        files.into_iter().filter_map(read).collect()
    });
    &CHALLENGES
}

/// Reads the challenge in a file whose name, without `.ron`, is like `07-boat`.
pub fn parse(file_stem: &str, text: &str) -> Result<Challenge, ron::error::SpannedError> {
    let id = file_stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').to_owned();
    Ok(Challenge { id, ..ron::from_str(text)? })
}

/// Cells are written `[(x, y), …]`.
pub(super) fn cells<'de, D: Deserializer<'de>>(input: D) -> Result<Pattern, D::Error> {
    Pattern::from_cells(Vec::<(i64, i64)>::deserialize(input)?).map_err(D::Error::custom)
}

/// A rectangle is written as two opposite corner cells.
pub(super) fn rect<'de, D: Deserializer<'de>>(input: D) -> Result<Rect, D::Error> {
    <((i64, i64), (i64, i64))>::deserialize(input).map(|(a, b)| Rect::new(a, b))
}
