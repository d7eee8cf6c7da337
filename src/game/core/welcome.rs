//! The board of a first launch.

use vivarium_engine::{Cell, Pattern};
use vivarium_library::find_built_in;

/// A gun firing past a few neighbours that it never hits.
pub fn welcome_board() -> Pattern {
    let cast = [
        ("gosper-glider-gun", -36, -18),
        ("pulsar", 16, -17),
        ("pentadecathlon", -33, 9),
        ("beacon", 26, 6),
    ];
    cast.into_iter()
        .filter_map(|(name, x, y)| find_built_in(name)?.pattern.moved_to(Cell::new(x, y)).ok())
        .fold(Pattern::new(), |all, one| all.union(&one))
}
