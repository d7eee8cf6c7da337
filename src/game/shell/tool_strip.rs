//! The tools, down the left edge.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::parts::{Slot, draw_parts};
use crate::game::core::{InLesson, Place, Tools};
use crate::game::widgets::{BUTTON, Widgets, draw};

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    ui.set_width(BUTTON);
    ui.spacing_mut().item_spacing.y = 2.0;
    draw(world, ui, tools);
    if world.resource::<InLesson>().0 {
        return;
    }
    ui.separator();
    draw_parts(world, ui, Slot::ToolStrip);
    draw(world, ui, |InMut(ui): InMut<Ui>, mut widgets: Widgets| {
        widgets.buttons(ui, Place::BelowTools)
    });
}

/// A tool that has no place here gets a button while it is in use.
fn tools(InMut(ui): InMut<Ui>, mut widgets: Widgets, tools: Res<Tools>, lesson: Res<InLesson>) {
    let placed = widgets.commands.at(if lesson.0 { Place::LessonTools } else { Place::Tools });
    let unplaced = Some(tools.chosen.id).filter(|id| !placed.contains(id));
    placed.into_iter().chain(unplaced).for_each(|id| widgets.button(ui, id));
}
