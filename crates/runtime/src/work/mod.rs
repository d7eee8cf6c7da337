//! The kinds of [`Work`](crate::pool::Work).

mod census;
mod chart;
mod collisions;
mod draw;
mod experiment;
mod finding;
mod hunt;
mod identify;
mod pastes;
mod periodic;
mod reading;
mod series;

pub use census::{Finding, TakeCensus};
pub use chart::DrawChart;
pub(crate) use collisions::QuestionShare;
pub use collisions::{Answer, Exploration, Question};
pub use draw::{Draw, DrawnFile};
pub use experiment::ExperimentRun;
pub(crate) use experiment::ExperimentShare;
pub(crate) use finding::{CatalystShare, CopiesShare, Racer};
pub use finding::{find_copies, place_catalysts, solve};
pub use hunt::{Hunt, HuntReport, HuntTotals, Hunters};
pub use identify::Identify;
pub use pastes::after_pastes;
pub(crate) use periodic::BoxPart;
pub use periodic::BoxSearch;
pub(crate) use reading::ReadFile;
pub use reading::{FileContents, read_file};
pub(crate) use series::MeasureRun;
pub use series::{MOST_POINTS, RunSeries};
