//! Pattern files and share links.

mod annotations;
mod encodings;
mod limits;
mod links;
mod mutation;
mod posts;
mod round_trip;
mod samples;
mod scripts;
mod several;
mod spellings;
mod states;
mod tables;
mod zips;

use std::path::{Path, PathBuf};

use vivarium::life::format::Opened;
use vivarium::life::{Pattern, format};
pub use zips::zipped;

use crate::support::at_origin;

/// A rule file: a cell with at most one neighbour goes from state 1 to state 2.
pub const FADE: &str = "@RULE Fade
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
1,a,0,0,0,2
";

/// Another rule of that name, as a tree. Nothing changes under it.
const TREE: &str = "@RULE Fade
@TREE
num_states=2
num_neighbors=4
num_nodes=5
1 0 1
2 0 0
3 1 1
4 2 2
5 3 3
";

fn test_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

pub fn open(text: impl AsRef<[u8]>) -> Opened {
    let shown = || String::from_utf8_lossy(text.as_ref()).chars().take(200).collect::<String>();
    format::read(text.as_ref()).unwrap_or_else(|error| panic!("{:?}: {error}", shown()))
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, reason: &str) {
    let shown: String = String::from_utf8_lossy(text.as_ref()).chars().take(200).collect();
    let message = format::read(text.as_ref()).expect_err(&shown).to_string();
    assert!(message.contains(reason), "{shown:?}: {message}");
}

fn cells<const N: usize>(cells: [(i64, i64); N]) -> Pattern {
    Pattern::from_cells(cells).unwrap()
}

fn glider() -> Pattern {
    cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    vivarium_engine::job::finish(async |cx| vivarium_formats::gzip(bytes, cx).await)
}
