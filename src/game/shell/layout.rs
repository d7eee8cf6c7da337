//! Where the bars and the side panel go, and how much of the view they leave free.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, vec2};

use super::parts::{Slot, draw_parts};
use super::side_panel::SidePanel;
use super::{side_panel, tool_strip, top_bar};
use crate::game::core::{Gui, View};
use crate::game::widgets::{CARD_MARGIN, GAP, card, draw};

const PANEL_WIDTH: f32 = 340.0;

pub(super) fn lay_out(world: &mut World) {
    let gui = world.resource::<Gui>();
    let (context, narrow) = (gui.context.clone(), gui.is_narrow());
    let window = context.content_rect();
    let mut free = window.shrink(GAP);
    let inner = |outer: f32| (outer - 2.0 * (CARD_MARGIN + 1.0)).max(0.0);
    let panel_open = world.resource::<SidePanel>().is_open(narrow);

    if panel_open && !narrow {
        let size = vec2(inner(PANEL_WIDTH), inner(free.height()));
        let panel = card(&context, "side panel", Align2::RIGHT_TOP, free.right_top(), |ui| {
            side_panel::show(world, ui, size)
        });
        free.max.x = panel.left() - GAP;
    }
    let width = free.width();
    let menu = card(&context, "menu", Align2::LEFT_TOP, free.left_top(), |ui| {
        ui.set_width(inner(width));
        draw(world, ui, top_bar::show);
    });
    let transport =
        card(&context, "transport", Align2::CENTER_BOTTOM, free.center_bottom(), |ui| {
            ui.set_width(inner(width.min(960.0)));
            draw_parts(world, ui, Slot::BottomBar);
        });
    (free.min.y, free.max.y) = (menu.bottom() + GAP, transport.top() - GAP);

    if panel_open && narrow {
        let size = vec2(inner(width), inner(free.height() * 0.62));
        let sheet = card(&context, "sheet", Align2::LEFT_BOTTOM, free.left_bottom(), |ui| {
            side_panel::show(world, ui, size)
        });
        free.max.y = sheet.top() - GAP;
    }
    let strip = card(&context, "tools", Align2::LEFT_TOP, free.left_top(), |ui| {
        let scroller = egui::ScrollArea::vertical()
            .max_height(inner(free.height()))
            .min_scrolled_height(inner(free.height()));
        scroller.show(ui, |ui| tool_strip::show(world, ui));
    });
    free.min.x = strip.right() + GAP;

    let view = &mut *world.resource_mut::<View>();
    let usable = free.width() > 50.0 && free.height() > 50.0;
    (view.window, view.free, view.pixels_per_point) =
        (window, if usable { free } else { window }, context.pixels_per_point());
    view.is_laid_out = context.cumulative_frame_nr() > 1;
}
