//! What a call to advance reports.

use serde::{Deserialize, Serialize};

use crate::Limit;

/// How far a call to advance got.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Progress {
    /// The whole generations gained.
    pub generations: u128,
    /// Why they are fewer than were asked for; `None` if they are not.
    pub halt: Option<Halt>,
}

/// Why a simulation stopped early.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// The budget is spent. Ask again to carry on.
    OutOfTime,
    /// The next step would pass a limit.
    Limit(Limit),
}

/// How many cells changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turnover {
    /// Cells that came alive.
    pub births: u128,
    /// Cells that died.
    pub deaths: u128,
}
