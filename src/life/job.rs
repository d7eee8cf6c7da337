//! Long work that runs in slices, reports progress and is cancelled by being dropped.
//!
//! See [`analysis`](super::analysis) for an example.

pub use vivarium_engine::job::{Job, JobContext, finish};
