//! Spaceships, oscillators and still lifes that fit in a box.
//!
//! A [`Problem`] becomes a `Layout`, which is turned to suit the search. A narrow spaceship is built a
//! row at a time (`rows`), and all else a cell at a time (`encoding`). A [`Finder`] shares out either tree.

mod checking;
mod checkpoint;
mod encoding;
mod finder;
mod layout;
mod problem;
mod rows;
mod symmetry;
mod walker;

pub use checkpoint::Checkpoint;
pub use finder::{Finder, Goal, MOST_PARTS};
pub use problem::{Find, Known, MOST_PERIOD, MOST_SIDE, MOST_VOLUME, Partial, Problem};
pub use symmetry::Symmetry;
