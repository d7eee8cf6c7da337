//! The selection's outline, its bar of buttons and its menu.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, CursorIcon, FontId, PopupCloseBehavior, RectAlign, Stroke, StrokeKind, vec2,
};

use super::area::{MOVE, SELECTING_TOOLS, Selection};
use super::lasso::Lasso;
use crate::game::core::{Gui, Interface, InterfaceSystems, Place, Theme, Tools, View, icon};
use crate::game::widgets::{BUTTON, Widgets, edit_bar, scroller};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        (
            (outline_selection, draw_lasso).in_set(InterfaceSystems::Marks),
            (bar, set_cursor).in_set(InterfaceSystems::Cards),
        ),
    );
}

/// The commands that turn and flip.
pub const TURNS: [&str; 4] = ["turn-left", "turn-right", "flip-x", "flip-y"];
/// The commands that move a spaceship along its lane. They have buttons while there is one.
pub const SHIFTS: [&str; 2] = ["ship-earlier", "ship-later"];
const NUDGES: [&str; 4] = ["nudge-left", "nudge-up", "nudge-down", "nudge-right"];
const MENU_WIDTH: f32 = 270.0;
const LOWEST_MENU: f32 = 150.0;

fn outline_selection(selection: Res<Selection>, view: Res<View>, gui: Res<Gui>, widgets: Widgets) {
    let Some(area) = selection.outline() else { return };
    let (painter, rect) =
        (gui.board_painter(), view.screen_from_rect(area).intersect(view.window.expand(30.0)));
    if rect.is_positive() {
        let (fill, line) =
            (widgets.theme.text.gamma_multiply(0.02), Stroke::new(1.5, widgets.theme.text));
        if !view.is_hexagonal {
            painter.rect(rect, 2, fill, line, StrokeKind::Outside);
        } else if let Some(corners) = view.corners(area) {
            painter.add(bevy_egui::egui::Shape::convex_polygon(corners.into(), fill, line));
        }
        let [width, height] =
            [area.width(), area.height()].map(|it| widgets.translations.number(it));
        let (at, font) = (rect.center_bottom() + vec2(0.0, 6.0), FontId::proportional(12.0));
        let size = format!("{width} × {height}");
        painter.text(at, Align2::CENTER_TOP, size, font, widgets.theme.faint_text);
    }
}

fn bar(
    mut widgets: Widgets,
    selection: Res<Selection>,
    tools: Res<Tools>,
    gui: Res<Gui>,
    view: Res<View>,
) {
    if selection.is_being_dragged() || tools.temporary.is_some() {
        return;
    }
    let Some(area) = selection.area else {
        if SELECTING_TOOLS.contains(&tools.chosen) {
            edit_bar(&gui, &view, "selecting tools", SELECTING_TOOLS.len(), None, |ui| {
                ui.horizontal(|ui| SELECTING_TOOLS.map(|tool| widgets.button(ui, tool.id)));
            });
        }
        return;
    };
    let outline = view.screen_from_rect(area);
    let shifts = SHIFTS.iter().filter(|id| widgets.is_enabled(id)).count();
    edit_bar(&gui, &view, "selection bar", 7 + shifts, Some(outline), |ui| {
        ui.horizontal_wrapped(|ui| {
            for id in ["turn-right", "flip-x", "copy", "delete"] {
                widgets.button(ui, id);
            }
            SHIFTS.iter().for_each(|id| widgets.button_if_enabled(ui, id));
            let more = format!("{} {}", widgets.text("selection-more"), icon::CARET_DOWN);
            let more = ui.add(egui::Button::new(more).min_size(vec2(2.0 * BUTTON + 2.0, BUTTON)));
            menu(&more, &mut widgets, view.free, outline);
            widgets.button(ui, "deselect");
        });
    });
}

/// It opens at whichever side of the board is further from the selection. Where that is not far
/// enough, it keeps above or below, and scrolls.
fn menu(button: &egui::Response, widgets: &mut Widgets, free: egui::Rect, outline: egui::Rect) {
    let is_bar_high = button.rect.top() < free.center().y;
    let mut top = if is_bar_high { button.rect.bottom() + 14.0 } else { free.top() };
    let mut bottom = button.ctx.content_rect().bottom();
    let (x, align, beside) = match outline.center().x > free.center().x {
        true => (free.left(), RectAlign::BOTTOM_START, outline.left() - free.left()),
        false => (free.right(), RectAlign::BOTTOM_END, free.right() - outline.right()),
    };
    let (above, below) = (outline.top() - top, bottom - outline.bottom());
    if beside < MENU_WIDTH + 16.0 && above.max(below) >= LOWEST_MENU {
        (top, bottom) =
            if above > below { (top, outline.top()) } else { (outline.bottom() + 8.0, bottom) };
    }
    let popup = egui::Popup::menu(button).at_position(egui::pos2(x, top)).align(align);
    // It stays open while the nudges are tapped.
    let popup =
        popup.align_alternatives(&[]).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_min_width(MENU_WIDTH);
        ui.spacing_mut().item_spacing.y = 1.0;
        let room = bottom - top - 28.0;
        scroller(room).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(widgets.text("nudge"));
                NUDGES.iter().for_each(|id| widgets.button(ui, id));
            });
            for id in widgets.commands.at(Place::SelectionMenu) {
                widgets.menu_item(ui, id);
            }
        });
    });
}

fn draw_lasso(
    selection: Res<Selection>,
    lasso: Res<Lasso>,
    view: Res<View>,
    gui: Res<Gui>,
    theme: Res<Theme>,
) {
    if selection.is_lassoing() {
        let points =
            lasso.corners.iter().map(|&cell| view.screen_from_point(cell.into())).collect();
        gui.board_painter().add(egui::Shape::closed_line(points, (1.5, theme.text)));
    }
}

fn set_cursor(tools: Res<Tools>, selection: Res<Selection>, view: Res<View>, gui: Res<Gui>) {
    let Some(point) = gui.hover.filter(|_| SELECTING_TOOLS.contains(&tools.active())) else {
        return;
    };
    if tools.active() == MOVE
        || selection.area.is_some_and(|it| it.contains(view.cell_from_screen(point)))
    {
        gui.context.set_cursor_icon(CursorIcon::Move);
    }
}
