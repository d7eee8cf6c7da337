//! Building a narrow spaceship a row at a time.
//!
//! The rows of all generations are put in one order, by their distance from the ship's front. A new
//! row must then turn the row above it into one that is already chosen, and a table lists the rows
//! that do. Each is tried only if the rows beside it in time, and two more below it, can be filled
//! too. David Eppstein describes the method in "Searching for Spaceships" (2002).
//!
//! On the copperhead this is some 25 times as fast as deciding cells. With more than eight free
//! columns, the tables cost more than they save.

mod set;
mod tables;
mod tree;

pub use tree::{RowTree, suits};
