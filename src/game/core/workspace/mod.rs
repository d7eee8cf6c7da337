//! The runtime as Bevy sees it.
//!
//! Any system reads the [`Workspace`], and panels its [`Summary`]. An [`Editor`] sends it commands.

mod editor;
mod events;
mod opening;
mod requests;
mod resources;

use bevy::prelude::*;
pub use editor::Editor;
pub use events::{BranchSwapped, CellsLost, ChallengeLeft, Replaced, SetAside, TabsChanged};
pub use opening::SceneOpened;
pub use requests::{ChangeBoard, ChangeTabs};
pub use resources::{Summary, Workspace, in_challenge};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((resources::plugin, requests::plugin, opening::plugin));
}
