//! How much of a frame may go on work that is done within it.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

#[derive(Resource)]
pub struct FrameBudget {
    /// The time that stepping may take in one frame. With none at all, play stands still.
    pub limit: Duration,
}

impl Default for FrameBudget {
    fn default() -> Self {
        Self { limit: Duration::from_millis(8) }
    }
}

impl FrameBudget {
    /// A clock for stepping that began at `start`. It says whether the time is up.
    pub fn for_stepping(&self, start: Instant) -> impl Fn() -> bool + Sync + use<> {
        let limit = self.limit;
        move || start.elapsed() >= limit
    }

    /// A clock for other sliced work. It runs for half the limit from now.
    pub fn for_side_work(&self) -> impl Fn() -> bool + Sync + use<> {
        Self { limit: self.limit / 2 }.for_stepping(Instant::now())
    }
}
