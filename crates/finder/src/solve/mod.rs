//! Parents, and still lifes round given cells, by a SAT solver.

mod encoding;
mod query;
mod solving;
mod thinning;

pub use query::{Answer, MOST_GENERATIONS, MOST_MARGIN, Query, Wanted};
