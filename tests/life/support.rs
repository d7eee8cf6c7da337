//! What the test modules share.

use proptest::test_runner::{Config, RngSeed};
use vivarium::life::{Cell, Pattern};

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.moved_to(Cell::new(0, 0)).unwrap()
}
