//! The brush's button in the tool strip, and its axes of symmetry on the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Stroke, Ui};
use vivarium_engine::Rect;

use super::brush::{Brush, SetBrush, SetSymmetry, Symmetry};
use crate::game::core::{Gui, Interface, InterfaceSystems, Theme, Tools, View, icon};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_part(Slot::ToolStrip, button)
        .add_systems(Interface, draw_axes.in_set(InterfaceSystems::Marks));
}

fn button(InMut(ui): InMut<Ui>, mut widgets: Widgets, brush: Res<Brush>, view: Res<View>) {
    let unusual = brush.size > 1 || brush.symmetry != Symmetry::None;
    let button = widgets.icon_button(ui, icon::PAINT_BRUSH, "brush", unusual);
    egui::Popup::from_toggle_button_response(&button)
        .align(egui::RectAlign::RIGHT)
        .gap(12.0)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| brush_options(ui, &mut widgets, *brush, &view));
}

fn brush_options(ui: &mut Ui, widgets: &mut Widgets, brush: Brush, view: &View) {
    ui.set_width(260.0);
    ui.spacing_mut().slider_width = 200.0;
    widgets.section(ui, "brush-size");
    let mut size = brush.size.into();
    widgets.slider(ui, &mut size, 1..=Brush::LARGEST.into(), "brush-size");
    if size != u32::from(brush.size) {
        widgets.send(SetBrush(size as u8));
    }
    widgets.section(ui, "symmetry");
    let small_turn = if view.is_hexagonal { "symmetry-sixth" } else { "symmetry-quarter" };
    let options = [
        (Symmetry::None, "symmetry-none"),
        (Symmetry::LeftRight, "symmetry-left-right"),
        (Symmetry::TopBottom, "symmetry-top-bottom"),
        (Symmetry::BothMirrors, "symmetry-both"),
        (Symmetry::HalfTurn, "symmetry-half"),
        (Symmetry::QuarterTurn, small_turn),
        (Symmetry::Kaleidoscope, "symmetry-all"),
    ];
    if let Some(symmetry) = widgets.choice(ui, brush.symmetry, &options) {
        widgets.send(SetSymmetry(symmetry));
    }
}

fn draw_axes(
    tools: Res<Tools>,
    brush: Res<Brush>,
    view: Res<View>,
    gui: Res<Gui>,
    theme: Res<Theme>,
) {
    let symmetry = brush.symmetry;
    if symmetry == Symmetry::None || !tools.chosen.draws() {
        return;
    }
    let centre = view.screen_from_rect(Rect::new(brush.centre, brush.centre)).center();
    let (painter, stroke) = (gui.board_painter(), Stroke::new(1.0, theme.born.gamma_multiply(0.5)));
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::BothMirrors | Symmetry::Kaleidoscope) {
        painter.vline(centre.x, view.window.y_range(), stroke);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::BothMirrors | Symmetry::Kaleidoscope) {
        painter.hline(view.window.x_range(), centre.y, stroke);
    }
    painter.circle(centre, 5.0, egui::Color32::TRANSPARENT, stroke);
}
