//! The tools, down the left edge.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::{Kit, kit};
use crate::game::actions::Action;
use crate::game::objects::Why;
use crate::game::tools::{Brush, Symmetry, Tool, Tools};

pub(super) fn show(InMut(ui): InMut<Ui>, mut kit: Kit, tools: Res<Tools>, why: Res<Why>) {
    use Tool::*;
    ui.set_width(kit::BUTTON);
    ui.spacing_mut().item_spacing.y = 2.0;
    for tool in [Pencil, Eraser, Line, Rectangle, Select, Inspect, Hand] {
        kit.toggle(ui, Action::UseTool(tool), tools.tool == tool);
    }
    ui.separator();
    let brush = tools.brush;
    let unusual = brush.size > 1 || brush.symmetry != Symmetry::None;
    let button = kit.icon(ui, icon::PAINT_BRUSH, unusual).on_hover_text(kit.text("brush"));
    egui::Popup::from_toggle_button_response(&button)
        .align(egui::RectAlign::RIGHT)
        .gap(12.0)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| brush_options(ui, &mut kit, brush));
    kit.toggle(ui, Action::ToggleWhy, why.on);
    kit.button(ui, Action::Soup);
    kit.button(ui, Action::Clear);
}

fn brush_options(ui: &mut Ui, kit: &mut Kit, mut brush: Brush) {
    ui.set_width(260.0);
    ui.spacing_mut().slider_width = 200.0;
    kit.section(ui, "brush-size");
    if ui.add(egui::Slider::new(&mut brush.size, 1..=Brush::LARGEST)).changed() {
        kit.send(Action::SetBrush(brush.size));
    }
    kit.section(ui, "symmetry");
    let options = [
        (Symmetry::None, "symmetry-none"),
        (Symmetry::LeftRight, "symmetry-left-right"),
        (Symmetry::TopBottom, "symmetry-top-bottom"),
        (Symmetry::BothMirrors, "symmetry-both"),
        (Symmetry::HalfTurn, "symmetry-half"),
        (Symmetry::QuarterTurn, "symmetry-quarter"),
        (Symmetry::Kaleidoscope, "symmetry-all"),
    ];
    if let Some(symmetry) = kit.choice(ui, brush.symmetry, &options) {
        kit.send(Action::SetSymmetry(symmetry));
    }
}
