//! The built-in challenges. Each is a scene that sets a puzzle, with its level for a tag.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::definition::{Challenge, Level};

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
pub fn parse(file_stem: &str, text: &str) -> Result<Challenge, Box<dyn std::error::Error>> {
    let id = file_stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').to_owned();
    let scene = vivarium_formats::read(text.as_bytes())?.scene;
    let level = match scene.tags.first().map(String::as_str) {
        Some("lesson") => Level::Lesson,
        Some("puzzle") => Level::Puzzle,
        Some("hard") => Level::Hard,
        Some("circuit") => Level::Circuit,
        Some("machine") => Level::Machine,
        _ => return Err("the first tag is not a level".into()),
    };
    Ok(Challenge { id, level, ..Challenge::of(&scene)? })
}
