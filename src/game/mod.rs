//! The game: one plugin a feature, listed here with the order of a frame.

pub mod actions;
pub mod board;
pub mod camera;
pub mod challenges;
pub mod chores;
pub mod commands;
pub mod files;
pub mod gallery;
mod idle;
mod input;
mod lab;
mod life;
mod objects;
pub mod platform;
pub mod settings;
pub mod stepping;
pub mod theme;
pub mod toasts;
pub mod tools;
pub mod ui;
pub mod window;
pub mod windowless;
pub mod words;

use bevy::prelude::*;

pub use idle::Awake;
pub use life::{Guard, Life};

/// All of the game that needs no window. It expects a [`files::Store`].
pub fn plugin(app: &mut App) {
    use GameSystems::*;
    app.configure_sets(Update, (Input, Act, Work, Camera, Overlay, Draw).chain());
    app.add_plugins((actions::plugin, idle::plugin, chores::plugin, toasts::plugin));
    app.add_plugins((settings::plugin, words::plugin, theme::plugin, ui::plugin, input::plugin));
    app.add_plugins((life::plugin, stepping::plugin, camera::plugin, board::plugin));
    app.add_plugins((tools::plugin, files::plugin));
    app.add_plugins((gallery::plugin, challenges::plugin, objects::plugin, lab::plugin));
}

/// The parts of `Update`. The board steps before them, in `FixedUpdate`. Panels are laid out
/// after them, so the actions that panels send take effect in the next frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// Keys, the pointer and the platform's events become actions.
    Input,
    /// Actions are carried out.
    Act,
    /// Long work gets its slice of the frame.
    Work,
    /// The camera moves, now that the cells it may follow are final.
    Camera,
    /// Features add patterns to [`board::Overlays`].
    Overlay,
    /// The cells in view become sprites.
    Draw,
}
