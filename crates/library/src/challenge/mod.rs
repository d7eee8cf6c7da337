//! Puzzles that the simulation judges.
//!
//! A [`Challenge`] gives some cells and lets the player add a few more inside an area. A [`Trial`]
//! then runs the board, a generation at a time, until the [`Goal`] is met or cannot be.

mod authoring;
mod checker;
pub mod daily;
mod definition;
mod file;
pub mod limits;
mod loss;
mod machine;
mod own;
mod reuse;
mod trial;

pub use authoring::FromCircuit;
pub use definition::{Challenge, Level, Refusal, wire};
pub use file::{built_in, parse};
pub use loss::Loss;
pub use own::Flaw;
pub use trial::{Trial, Verdict};
pub use vivarium_engine::puzzle::{Costs, Goal, Pin, Scoring, Table};
