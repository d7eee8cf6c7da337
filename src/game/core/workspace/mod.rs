//! The boards and their timelines.
//!
//! [`Workspace`] holds them and can be read. [`Editor`] is the only way to change them. Panels read
//! the [`Summary`].

mod annotating;
mod boards;
mod details;
mod editor;
mod loan;
mod opening;
mod replacing;
mod stepper;
mod stride;
mod subject;
mod summary;
mod switching;
mod tabs;

use bevy::prelude::*;

use crate::game::core::schedule::GameSystems;

pub use boards::{Guard, Mode, Workspace};
pub use editor::{BranchSwapped, CellsLost, ChangeBoard, Edit, Editor};
pub use opening::SceneOpened;
pub use replacing::{Replaced, Replacement, SetAside};
pub(super) use stepper::{Gait, Goal};
pub use subject::Subject;
pub use summary::{Revision, Summary};
pub use switching::ChangeTabs;
pub use tabs::{Comparison, ParkedBoard, TabLabel, TabsChanged};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workspace>()
        .init_resource::<Summary>()
        .add_plugins((editor::plugin, opening::plugin, replacing::plugin))
        .add_systems(Update, publish.in_set(GameSystems::Draw));
}

fn publish(mut workspace: ResMut<Workspace>, mut summary: ResMut<Summary>) {
    if let Some(new) = workspace.take_summary() {
        *summary = new;
    }
}
