//! What all features share: the board and its stepping, the view, commands, settings and text.

mod action;
mod bindings;
mod board_query;
mod browse;
mod commands;
mod confetti;
mod escape;
mod fonts;
mod frame_budget;
mod gui;
mod icons;
mod idle;
mod io_queue;
mod notices;
mod object_names;
mod overlays;
mod quads;
mod rule_files;
mod saved_scenes;
mod schedule;
mod settings;
mod sharing;
mod signs;
mod stepping;
mod store;
mod strings;
mod text;
mod theme;
mod tools;
mod welcome;
mod workspace;

pub use action::Action;
use bevy::prelude::*;
pub use bindings::Bindings;
pub use board_query::BoardQuery;
pub use browse::{Browse, OpenManual};
pub use commands::{AddCommands, Command, CommandRegistry, Group, Place};
pub use confetti::{Celebrate, Discovered};
pub use escape::{AddEscape, Cancel};
pub use frame_budget::FrameBudget;
pub use gui::Gui;
pub use icons::icon;
pub use idle::Awake;
pub use io_queue::IoQueue;
pub use notices::{Notices, Toast, Toasts};
pub use object_names::ObjectNames;
pub use overlays::Overlays;
pub use quads::Quads;
pub use rule_files::RuleFiles;
pub use saved_scenes::{ManageScenes, SavedScenes};
pub use schedule::{GameSystems, Interface, InterfaceSystems};
pub use settings::{ColourMode, Settings};
pub use sharing::{CollectZip, SaveLoop, Share, Way};
pub use store::{Launch, Store};
pub use strings::AddStrings;
pub use text::{capitalised, folded, has_words, reflowed};
pub use theme::{Palette, Theme};
pub use tools::{
    Confirm, InLesson, Stroke, TooSmallToDraw, Tool, ToolKind, ToolStroke, Tools, UseTool,
    board_is_shown,
};
pub use vivarium_viewer::{
    Follow, Following, Hold, Journey, Language, Look, Playback, SPEEDS, Translations, Transport,
    View, shortened,
};
pub use welcome::{Welcoming, welcome_board};
pub use workspace::{
    BranchSwapped, CellsLost, ChallengeLeft, ChangeBoard, ChangeTabs, Editor, Replaced,
    SceneOpened, SetAside, Summary, TabsChanged, Workspace, in_challenge,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Gui>()
        .init_resource::<FrameBudget>()
        .init_resource::<View>()
        .init_resource::<Following>()
        .init_resource::<ObjectNames>()
        .init_resource::<Overlays>()
        .init_resource::<SavedScenes>()
        .init_resource::<Theme>()
        .init_resource::<Welcoming>()
        .insert_resource(Translations::new(strings::system_language()))
        .init_resource::<Launch>();
    app.add_plugins((
        action::plugin,
        browse::plugin,
        commands::plugin,
        confetti::plugin,
        escape::plugin,
        idle::plugin,
    ));
    app.add_plugins((fonts::plugin, io_queue::plugin, notices::plugin, settings::plugin));
    app.add_plugins((rule_files::plugin, tools::plugin, workspace::plugin, stepping::plugin));
}
