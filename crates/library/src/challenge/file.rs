//! Challenge files, and the ones that are built in.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use vivarium_engine::puzzle::cell_list;
use vivarium_engine::{Cell, Pattern, Rule};

use super::Challenge;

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

/// Given cells are a list of `(x, y)`, or a picture whose top-left corner is (0, 0): rows
/// with white space between them, and `.` or the digit of a state for each cell.
pub(super) fn given<'de, D: Deserializer<'de>>(input: D) -> Result<Pattern, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of cells, or a picture in quotes")]
    enum Given {
        List(#[serde(with = "cell_list")] Pattern),
        Picture(String),
    }
    let picture = match Given::deserialize(input)? {
        Given::List(cells) => return Ok(cells),
        Given::Picture(picture) => picture,
    };
    let mut states = Vec::new();
    for (y, row) in (0..).zip(picture.split_whitespace()) {
        for (x, mark) in (0..).zip(row.chars()).filter(|&(_, mark)| mark != '.') {
            let unknown = || D::Error::custom(format!("`{mark}` is not a state"));
            states.push((Cell::new(x, y), mark.to_digit(10).ok_or_else(unknown)? as u8));
        }
    }
    Pattern::from_states(states).map_err(D::Error::custom)
}

/// A rule is written as in a pattern file.
pub(super) fn rule<'de, D: Deserializer<'de>>(input: D) -> Result<Rule, D::Error> {
    String::deserialize(input)?.parse().map_err(D::Error::custom)
}
