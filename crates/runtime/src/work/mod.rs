//! The kinds of [`Work`](crate::pool::Work).

mod census;
mod collisions;
mod draw;
mod hunt;
mod identify;
mod pastes;
mod reading;

pub use census::{Finding, TakeCensus};
pub(crate) use collisions::QuestionShare;
pub use collisions::{Answer, Exploration, Question};
pub use draw::{Draw, DrawnFile};
pub use hunt::{Hunt, HuntReport, HuntTotals, Hunters};
pub use identify::Identify;
pub(crate) use reading::ReadFile;
pub use reading::{FileContents, read_file};
