//! Lines over the board: the selection's outline and the axes of symmetry.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, CursorIcon, FontId, Stroke, StrokeKind, vec2};

use super::{Gui, Interface, Kit};
use crate::game::camera::View;
use crate::game::tools::{Selection, Symmetry, Tool, Tools};
use crate::life::Rect;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Interface, (outline_selection, draw_axes, set_cursor).before(super::lay_out));
}

fn outline_selection(selection: Res<Selection>, view: Res<View>, gui: Res<Gui>, kit: Kit) {
    let Some(area) = selection.outline() else { return };
    let (painter, rect) =
        (gui.board_painter(), view.screen_from_rect(area).intersect(view.window.expand(30.0)));
    if rect.is_positive() {
        painter.rect(
            rect,
            2,
            kit.theme.text.gamma_multiply(0.02),
            Stroke::new(1.5, kit.theme.text),
            StrokeKind::Outside,
        );
        let size =
            format!("{} × {}", kit.words.number(area.width()), kit.words.number(area.height()));
        painter.text(
            rect.center_bottom() + vec2(0.0, 6.0),
            Align2::CENTER_TOP,
            size,
            FontId::proportional(12.0),
            kit.theme.faint_text,
        );
    }
}

fn draw_axes(tools: Res<Tools>, view: Res<View>, gui: Res<Gui>, kit: Kit) {
    let symmetry = tools.brush.symmetry;
    if symmetry == Symmetry::None || !tools.tool.draws() {
        return;
    }
    let centre = view.screen_from_rect(Rect::new(tools.brush.centre, tools.brush.centre)).center();
    let (painter, stroke) =
        (gui.board_painter(), Stroke::new(1.0, kit.theme.born.gamma_multiply(0.5)));
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::BothMirrors | Symmetry::Kaleidoscope) {
        painter.vline(centre.x, view.window.y_range(), stroke);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::BothMirrors | Symmetry::Kaleidoscope) {
        painter.hline(view.window.x_range(), centre.y, stroke);
    }
    painter.circle(centre, 5.0, egui::Color32::TRANSPARENT, stroke);
}

fn set_cursor(tools: Res<Tools>, selection: Res<Selection>, view: Res<View>, gui: Res<Gui>) {
    let Some(cell) = gui.hover.map(|point| view.cell_from_screen(point)) else { return };
    gui.context.set_cursor_icon(match tools.tool {
        Tool::Hand => CursorIcon::Grab,
        Tool::Inspect => CursorIcon::Default,
        Tool::Select if selection.area.is_some_and(|area| area.contains(cell)) => CursorIcon::Move,
        _ => CursorIcon::Crosshair,
    });
}
