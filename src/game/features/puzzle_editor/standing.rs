//! What is known of the puzzle that is being made. `proof` keeps it up to date.

use bevy::prelude::*;
use vivarium_engine::Scene;
use vivarium_library::challenge::{Challenge, Flaw, Verdict};
use vivarium_runtime::Task;

/// How the draft stands with the board on show.
#[derive(Resource)]
pub(super) struct Standing {
    pub challenge: Result<Challenge, Flaw>,
    /// The finished puzzle, once it has been solved as it is now.
    pub proved: Option<Scene>,
    /// Whether a player would win by adding nothing.
    pub wins_unaided: bool,
    /// The id of the puzzle that `wins_unaided` is about, and the run that finds it out.
    pub unaided_run: (String, Option<Task<Verdict>>),
}

impl Default for Standing {
    fn default() -> Self {
        let challenge = Err(Flaw::Absent);
        Self { challenge, proved: None, wins_unaided: false, unaided_run: default() }
    }
}
