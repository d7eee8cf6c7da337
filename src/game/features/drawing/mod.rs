//! The pencil, eraser, line and rectangle, and the brush that they share.

mod brush;
mod controls;
mod strokes;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use egui_phosphor::regular as icon;

use crate::game::core::{AddCommands, Group, Tools};

pub use brush::{Brush, SetBrush, SetSymmetry, Symmetry};
pub use strokes::{ERASER, LINE, PENCIL, RECTANGLE};

pub(super) fn plugin(app: &mut App) {
    let tools = vec![
        PENCIL.command(icon::PENCIL_SIMPLE, Key::P, 0),
        ERASER.command(icon::ERASER, Key::E, 10),
        LINE.command(icon::LINE_SEGMENT, Key::L, 20),
        RECTANGLE.command(icon::RECTANGLE, Key::R, 30),
    ];
    app.add_plugins((brush::plugin, strokes::plugin, controls::plugin)).add_commands(
        Group::Tools,
        0,
        tools,
    );
    app.world_mut().resource_mut::<Tools>().chosen = PENCIL;
}
