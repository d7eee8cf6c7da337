//! Making a puzzle, step by step.
//!
//! The given cells, the rule and the annotations are the sandbox's, so every tool works on them.
//! The rest is the [`Draft`]. Its author proves it by playing it as a challenge.

mod card;
mod draft;
mod goals;
mod machine;
mod pages;
mod pointing;
mod proof;
mod reopening;
mod session;
mod standing;

use bevy::prelude::*;

use crate::game::core::{AddCommands, Command, Group, Place, icon};

pub use draft::Draft;
pub use session::{MakePuzzle, Step};

pub(super) fn plugin(app: &mut App) {
    let make = Command::new("make-puzzle", icon::PUZZLE_PIECE, MakePuzzle::Open);
    app.add_commands(Group::Learn, 30, vec![make.at(Place::EditMenu, 50)]).add_plugins((
        card::plugin,
        draft::plugin,
        machine::plugin,
        pointing::plugin,
        proof::plugin,
        reopening::plugin,
        session::plugin,
    ));
}
