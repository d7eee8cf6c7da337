//! The camera: its commands, the hand tool, and its smooth motion.

mod auto_frame;
mod motion;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{
    AddCommands, Command, Following, GameSystems, Group, Look, Place, Tool, ToolKind, icon,
};

const HAND: Tool = Tool { id: "hand", kind: ToolKind::Pans };

pub(super) fn plugin(app: &mut App) {
    let pan = |id, icon, key, x, y| Command::new(id, icon, Look::Pan(x, y)).key(key).repeating();
    let commands = vec![
        Command::new("zoom-in", icon::MAGNIFYING_GLASS_PLUS, Look::ZoomIn)
            .key(Key::CloseBracket)
            .repeating()
            .at(Place::TopView, 20),
        Command::new("zoom-out", icon::MAGNIFYING_GLASS_MINUS, Look::ZoomOut)
            .key(Key::OpenBracket)
            .repeating()
            .at(Place::TopView, 30),
        Command::new("fit", icon::FRAME_CORNERS, Look::Fit)
            .key(Key::F)
            .at(Place::TopView, 10)
            .at(Place::TopNarrow, 0),
        Command::new("follow", icon::CROSSHAIR, Look::ToggleFollow)
            .shift(Key::F)
            .at(Place::PlacesMenu, 15)
            .on_when(|world| world.resource::<Following>().0.is_some()),
        pan("pan-left", icon::ARROW_LEFT, Key::ArrowLeft, -1, 0),
        pan("pan-right", icon::ARROW_RIGHT, Key::ArrowRight, 1, 0),
        pan("pan-up", icon::ARROW_UP, Key::ArrowUp, 0, -1),
        pan("pan-down", icon::ARROW_DOWN, Key::ArrowDown, 0, 1),
    ];
    app.add_plugins((motion::plugin, auto_frame::plugin)).add_systems(
        Update,
        (auto_frame::keep_in_view, motion::glide).chain().in_set(GameSystems::Camera),
    );
    app.add_commands(Group::View, 0, commands).add_commands(
        Group::Tools,
        30,
        vec![HAND.command(icon::HAND, Key::H, 60)],
    );
}
