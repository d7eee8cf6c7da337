//! The public API of the first release, used as a dependent crate would use it.
//!
//! This test is frozen, apart from additions and the breaks that CHANGELOG.md lists. If it stops
//! compiling or fails, the library has broken a promise, and the fix belongs in the library.
//!
//! It names every item that the release's `cargo doc --no-default-features` shows. Expected values
//! come from the rules, the formats' descriptions and published figures. It does not pin the
//! wording of messages, the length of lists that may grow, or the refusal of rules and files that a
//! later version may support.

mod analysis;
mod formats;
mod library;
mod patterns;
mod pictures;
mod rules;
mod scenes;
mod simulation;
mod traits;
mod variants;

use vivarium::life::{Pattern, Rule};

fn cells(cells: &[(i64, i64)]) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn block() -> Pattern {
    cells(&[(0, 0), (1, 0), (0, 1), (1, 1)])
}

/// Horizontal, and centred on the origin.
fn blinker() -> Pattern {
    cells(&[(-1, 0), (0, 0), (1, 0)])
}

/// It moves one cell right and one down in four generations.
fn glider() -> Pattern {
    cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn r_pentomino() -> Pattern {
    cells(&[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])
}
