//! Playing a challenge, on a guarded board that stands in for the sandbox.
//!
//! The usual tools and transport all work. The judge follows the board on show with a run of its
//! own, so pausing, stepping and rewinding cannot change the verdict.

mod attempt;
mod banner;
mod framing;
mod goal;
mod list;
mod marks;
mod opening;
mod play;
mod resuming;
mod scores;

use bevy::prelude::*;

use crate::game::shell::AddTab;

pub use attempt::{Attempt, Begin, Move, Origin};
pub use goal::describe;
pub use list::{CHALLENGES_TAB, amount};
pub use marks::Marker;
pub use scores::{BestScores, Won};

pub(super) fn plugin(app: &mut App) {
    app.add_tab(CHALLENGES_TAB, list::show).add_observer(list::refresh).add_plugins((
        opening::plugin,
        play::plugin,
        resuming::plugin,
        banner::plugin,
        framing::plugin,
        marks::plugin,
        scores::plugin,
    ));
}
