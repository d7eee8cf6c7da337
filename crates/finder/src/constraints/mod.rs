//! A question as constraints on variables that are on or off, and two ways to solve them.

mod backtracking;
mod clauses;
mod network;
mod sat;
mod tables;

pub use backtracking::CellTree;
pub use clauses::Clauses;
pub use network::{MOST_CELLS, Network, OFF, ON, Variable};
pub use sat::satisfy;
