//! The tools, down the left edge.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::parts::{Slot, draw_parts};
use crate::game::core::Place;
use crate::game::widgets::{BUTTON, Widgets, draw};

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    ui.set_width(BUTTON);
    ui.spacing_mut().item_spacing.y = 2.0;
    draw(world, ui, |InMut(ui): InMut<Ui>, mut widgets: Widgets| widgets.buttons(ui, Place::Tools));
    ui.separator();
    draw_parts(world, ui, Slot::ToolStrip);
    draw(world, ui, |InMut(ui): InMut<Ui>, mut widgets: Widgets| {
        widgets.buttons(ui, Place::BelowTools)
    });
}
