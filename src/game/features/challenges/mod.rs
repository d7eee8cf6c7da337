//! Playing a challenge, on a guarded board that stands in for the sandbox.
//!
//! The usual tools and transport all work. The judge follows the board on show with a run of its
//! own, so pausing, stepping and rewinding cannot change the verdict.

mod attempt;
mod banner;
mod framing;
mod goal;
mod machines;
mod marks;
mod model;
mod opening;
mod own;
mod play;
mod records;
mod resuming;
mod scores;
mod table;

use bevy::prelude::*;

pub use attempt::{Attempt, Begin, Move, Origin, text};
pub use goal::describe;
pub use marks::Marker;
pub use own::own_puzzles;
pub use records::{amount, records, stars};
pub use scores::{BestScores, DailyResult, KeepScores, Lost, Won};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        opening::plugin,
        play::plugin,
        resuming::plugin,
        banner::plugin,
        framing::plugin,
        machines::plugin,
        marks::plugin,
        scores::plugin,
    ));
}
