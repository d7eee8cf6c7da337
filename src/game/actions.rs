//! Everything that the player can ask for.
//!
//! Keys, the pointer, buttons, menus and the command palette all write an [`Action`] message.
//! Each one is then shown, in the order it was sent, to every feature's `On<Action>` observer.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2};

use super::GameSystems;
use super::board::ColourMode;
use super::challenges::Move;
use super::files::Shot;
use super::settings::Settings;
use super::tools::{Stroke, Symmetry, Tool};
use super::ui::{Dialog, Tab};
use crate::life::format::Format;
use crate::life::{Camera, EngineKind, Rect, Rule, Scene, Transform};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(Update, dispatch.in_set(GameSystems::Act));
}

#[derive(Message, Event, Clone, Debug, PartialEq)]
pub enum Action {
    // Time
    PlayPause,
    Play,
    Pause,
    Step,
    StepBack,
    Reset,
    Faster,
    Slower,
    /// Generations a second.
    SetSpeed(f64),
    GoTo(u128),

    // The whole board
    Undo,
    Redo,
    Clear,
    Soup,
    /// Replaces the board and pauses.
    Open(Box<Scene>),
    SetRule(Rule),
    SetEngine(EngineKind),
    /// The name, author and description.
    Describe([String; 3]),

    // The camera
    ZoomIn,
    ZoomOut,
    ZoomAt(Pos2, f64),
    Pan(i8, i8),
    /// A drag or pinch, which the board follows with no glide.
    Grab {
        anchor: Pos2,
        by: Vec2,
        zoom: f64,
    },
    Fit,
    FitArea(Rect),
    /// Jumps to a stored view, or to one that fits.
    LookAt(Option<Camera>),
    ToggleFollow,
    Follow(Rect),

    // Tools
    UseTool(Tool),
    Stroke(Stroke),
    SetBrush(u8),
    SetSymmetry(Symmetry),
    Select(Rect),
    SelectAll,
    Cut,
    Copy,
    Paste,
    Delete,
    ClearOutside,
    Fill {
        density: f64,
        seed: u64,
    },
    Nudge(i8, i8),
    /// Turns or flips the stamp, or else the selection.
    Turn(Transform),
    /// Floats a pattern under the pointer until it is placed.
    Stamp(Box<Scene>),
    NextPhase,
    ToggleGhost,
    /// Backs out of whatever is going on, one thing at a time.
    Cancel,

    // Files
    OpenFile,
    /// Opens or stamps a file's contents. The name is for messages.
    Read {
        name: String,
        bytes: Vec<u8>,
        stamp: bool,
    },
    Export(Format),
    Picture(Shot),
    CopyLink,
    CopyText(String),
    Save {
        name: String,
        selection: bool,
        overwrite: bool,
    },
    OpenSaved {
        name: String,
        stamp: bool,
    },
    Rename {
        from: String,
        to: String,
        overwrite: bool,
    },
    DeleteSaved(String),
    /// Opens a board that was set aside; 0 is the latest.
    Recover(usize),

    // Learning
    Challenge(Move),
    Identify,
    Census,
    /// Points out the objects in one row of the census, or stops doing so.
    Highlight(usize),
    ToggleWhy,
    ToggleWork,
    Race,

    // The interface
    Show(Dialog),
    ShowTab(Tab),
    TogglePanel,
    SetColourMode(ColourMode),
    NextColourMode,
    ToggleGrid,
    ToggleDark,
    ToggleFullScreen,
    Configure(Box<Settings>),
}

fn dispatch(world: &mut World) {
    let actions: Vec<Action> = world.resource_mut::<Messages<Action>>().drain().collect();
    for action in actions {
        world.trigger(action);
        world.flush();
    }
}
