//! The runtime's events that features observe.

use bevy::prelude::*;
use vivarium_library::StoredBoard;
use vivarium_runtime::Loss;

/// Another board is on show.
#[derive(Event)]
pub struct Replaced {
    /// Whether it came with a view of its own, unlike a cleared board or a soup.
    pub is_opened: bool,
}

/// The sandbox has come back in place of a challenge. [`Replaced`] follows.
#[derive(Event)]
pub struct ChallengeLeft;

/// Work that was about to be replaced, for whoever keeps earlier boards.
#[derive(Event)]
pub struct SetAside(pub StoredBoard);

/// A board has been parked, brought on show or closed, or its saved scene has changed.
#[derive(Event)]
pub struct TabsChanged;

/// Undo or redo has brought another branch of the timeline back.
#[derive(Event)]
pub struct BranchSwapped {
    /// The branch that was in use.
    pub from: u64,
}

/// The last undo step took away cells that the player did not point at.
#[derive(Event)]
pub struct CellsLost(pub Loss);
