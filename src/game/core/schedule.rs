//! The parts of a frame. `app` puts them in order.

use bevy::prelude::*;

pub use bevy_egui::EguiPrimaryContextPass as Interface;

/// The parts of `Update`. A playing board steps before them, in `FixedUpdate`. Panels are laid out
/// after them, so the actions that panels send take effect in the next frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// Keys, the pointer and the platform's events become actions.
    Input,
    /// Actions are carried out.
    Act,
    /// A journey moves on, and what background stepping has done is taken in.
    Step,
    /// The results of other long work are taken in.
    Work,
    /// The camera moves, now that the cells it may follow are final.
    Camera,
    /// Features add patterns to the overlays.
    Overlay,
    /// The cells in view become sprites.
    Draw,
}

/// The parts of the [`Interface`] schedule.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum InterfaceSystems {
    /// Lines over the board.
    Marks,
    /// The bars and the side panel, which decide how much of the view is free.
    Panels,
    /// Cards that stand in the free part.
    Cards,
    /// Progress, toasts and the dialog.
    Notices,
}
