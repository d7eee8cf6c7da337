//! What a runtime and its stepping Worker say to each other.
//!
//! A timeline is sent with `Start`, and then only by the Worker until it has sent `End`. So the two
//! take turns, as their mirrors need.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vivarium_engine::Limit;
use vivarium_engine::timeline::Packed;

use crate::stepper::Goal;

/// The subject of these requests.
pub const STEPPING: &str = "stepping";

#[derive(Serialize, Deserialize)]
pub enum Request {
    Start(Box<Packed>, Goal),
    Aim(Option<Goal>),
    /// The last report has been read, in this time, so there may be another.
    ReportRead(Duration),
    /// End at once, with no timeline.
    Outdate,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Report(Box<Packed>),
    End(Option<Box<Packed>>, Option<Limit>),
}
