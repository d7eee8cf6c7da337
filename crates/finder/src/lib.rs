//! Searches for a pattern that does what is asked. The engine checks each one that they find.
//!
//! A spaceship, an oscillator, a parent and a still life are all solutions of `constraints` on
//! cells. The first two are found by backtracking, and the others by a SAT solver.

pub mod catalysts;
mod constraints;
pub mod copies;
mod error;
pub mod periodic;
mod rule_range;
pub mod solve;
mod transitions;
mod tree;

pub use error::FindError;
pub use rule_range::{RuleRange, RuleRanges};
