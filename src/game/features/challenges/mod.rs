//! Playing a challenge, on a guarded board that stands in for the sandbox.
//!
//! The usual tools and transport all work. The judge follows the board on show with a run of its
//! own, so pausing, stepping and rewinding cannot change the verdict.

mod attempt;
mod banner;
mod framing;
mod list;
mod marks;
mod play;
mod scores;

use bevy::prelude::*;

use crate::game::core::icon;
use crate::game::shell::{AddTab, Tab};

pub use attempt::{Attempt, Move};
pub use scores::BestScores;

pub const CHALLENGES_TAB: Tab = Tab { id: "tab-challenges", icon: icon::TROPHY, number: 2 };

pub(super) fn plugin(app: &mut App) {
    app.add_tab(CHALLENGES_TAB, list::show).add_plugins((
        play::plugin,
        banner::plugin,
        framing::plugin,
        marks::plugin,
        scores::plugin,
    ));
}
