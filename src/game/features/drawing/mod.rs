//! The pencil, eraser, line and rectangle, a random soup, and the brush and state that they share.

mod brush;
mod controls;
mod ink;
mod palette;
mod soup;
mod strokes;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{AddCommands, Command, Group, Place, Tools, icon};

pub use brush::{Brush, SetBrush, SetSymmetry, Symmetry};
pub use strokes::{ERASER, LINE, PENCIL, RECTANGLE};

pub(super) fn plugin(app: &mut App) {
    let tools = vec![
        PENCIL.command(icon::PENCIL_SIMPLE, Key::P, 0).at(Place::LessonTools, 0),
        ERASER.command(icon::ERASER, Key::E, 10),
        LINE.command(icon::LINE_SEGMENT, Key::L, 20),
        RECTANGLE.command(icon::RECTANGLE, Key::R, 30),
    ];
    let soup =
        Command::new("soup", icon::DICE_FIVE, soup::Soup).key(Key::D).at(Place::BelowTools, 10);
    app.add_plugins((
        brush::plugin,
        strokes::plugin,
        soup::plugin,
        controls::plugin,
        palette::plugin,
    ))
    .add_commands(Group::Tools, 0, tools)
    .add_commands(Group::Tools, 35, vec![soup]);
    app.world_mut().resource_mut::<Tools>().chosen = PENCIL;
}
