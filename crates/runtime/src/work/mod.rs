//! The kinds of [`Work`](crate::pool::Work).

mod census;
mod collisions;
mod hunt;
mod identify;
mod pastes;

pub use census::{Finding, TakeCensus};
pub use collisions::{Answer, Question};
pub use hunt::{Hunt, HuntReport};
pub use identify::Identify;
