//! Where the bars and the side panel go, and how much of the view they leave free.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, vec2};
use vivarium_runtime::Comparison;

use super::focus::scroll_into_view;
use super::parts::{Slot, draw_parts};
use super::side_panel::SidePanel;
use super::{side_panel, tool_strip, top_bar};
use crate::game::core::{Awake, Gui, Settings, View, Welcoming, Workspace};
use crate::game::widgets::{BUTTON, CARD_MARGIN, GAP, card, draw, scroller};

const PANEL_WIDTH: f32 = 340.0;
const NARROWEST_PANEL: f32 = 240.0;
const NARROWEST_BARS: f32 = 304.0;
/// Enough for the tabs, the library's search and a row of its pictures.
const LOWEST_SHEET: f32 = 250.0;
/// In a lower window, an open sheet takes the transport's place.
const LOWEST_FOR_BOTH: f32 = 440.0;

pub(super) fn lay_out(world: &mut World) {
    let context = world.resource::<Gui>().context.clone();
    fit_scale(world, &context);
    let window = context.content_rect();
    let free = show_panels(world, &context);

    let is_split =
        matches!(world.resource::<Workspace>().comparison(), Some((_, Comparison::SideBySide)));
    let view = &mut *world.resource_mut::<View>();
    let usable = free.width() > 50.0 && free.height() > 50.0;
    (view.window, view.free, view.pixels_per_point) =
        (window, if usable { free } else { window }, context.pixels_per_point());
    view.is_laid_out = context.cumulative_frame_nr() > 1;
    view.second_pane = is_split.then(|| halve(&mut view.free));
    let split = view.split();
    world.resource_mut::<Gui>().board_part = match split {
        Some((_, corner)) if corner.x > 0.0 => egui::Rect::everything_left_of(corner.x),
        Some((_, corner)) => egui::Rect::everything_above(corner.y),
        None => egui::Rect::EVERYTHING,
    };
}

/// Cuts `free` across its longer side, and returns the half that it loses.
fn halve(free: &mut egui::Rect) -> egui::Rect {
    let axis = if free.width() >= free.height() { egui::Vec2::X } else { egui::Vec2::Y };
    let half = (free.size() + egui::Vec2::splat(2.0 * GAP)) * axis / 2.0;
    free.max -= half;
    free.translate(half)
}

/// Shows the bars and the side panel, and returns what they leave free.
fn show_panels(world: &mut World, context: &egui::Context) -> egui::Rect {
    let (window, narrow) = (context.content_rect(), world.resource::<Gui>().is_narrow());
    let mut free = window.shrink(GAP);
    if world.resource::<Welcoming>().0 {
        return free;
    }
    let inner = |outer: f32| (outer - 2.0 * (CARD_MARGIN + 1.0)).max(0.0);
    let panel_open = world.resource::<SidePanel>().is_open(narrow);
    let panel_width = (free.width() - GAP - NARROWEST_BARS).min(PANEL_WIDTH);
    // A phone held sideways has no height to spare for a sheet.
    let is_sheet = narrow && (window.width() < window.height() || panel_width < NARROWEST_PANEL);

    let mut beside = None;
    if panel_open && !is_sheet {
        let size = vec2(inner(panel_width), inner(free.height()));
        let panel = card(context, "side panel", Align2::RIGHT_TOP, free.right_top(), |ui| {
            side_panel::show(world, ui, size)
        });
        free.max.x = panel.left() - GAP;
        beside = world.resource::<Gui>().is_cramped().then_some(panel);
    }
    let width = free.width();
    let menu = card(context, "menu", Align2::LEFT_TOP, free.left_top(), |ui| {
        ui.set_width(inner(width));
        draw(world, ui, top_bar::show);
        draw_parts(world, ui, Slot::TopBar);
    });
    if !(panel_open && is_sheet && window.height() < LOWEST_FOR_BOTH) {
        let transport =
            card(context, "transport", Align2::CENTER_BOTTOM, free.center_bottom(), |ui| {
                ui.set_width(inner(width.min(960.0)));
                draw_parts(world, ui, Slot::BottomBar);
            });
        free.max.y = transport.top() - GAP;
    }
    free.min.y = menu.bottom() + GAP;

    let sheet = (panel_open && is_sheet).then(|| {
        let height = (free.height() * 0.62).max(LOWEST_SHEET).min(free.height());
        let size = vec2(inner(width), inner(height));
        card(context, "sheet", Align2::LEFT_BOTTOM, free.left_bottom(), |ui| {
            side_panel::show(world, ui, size)
        })
    });
    let taken = sheet.map_or(0.0, |sheet| free.bottom() - sheet.top() + GAP);
    free.max.y -= taken;
    let mut panel = world.resource_mut::<SidePanel>();
    panel.sheet = sheet.or(beside);
    let lowered = std::mem::replace(&mut panel.lift, taken / 2.0) - panel.lift;
    world.resource_mut::<View>().drag(vec2(0.0, lowered));
    if inner(free.height()) >= BUTTON {
        let strip = card(context, "tools", Align2::LEFT_TOP, free.left_top(), |ui| {
            scroller(inner(free.height())).show(ui, |ui| {
                tool_strip::show(world, ui);
                scroll_into_view(ui);
            });
        });
        free.min.x = strip.right() + GAP;
    }
    free
}

/// The chosen size is kept in the settings, and is in force whenever the window has room for it.
fn fit_scale(world: &mut World, context: &egui::Context) {
    let scale = world.resource::<Settings>().interface_scale.min(Settings::largest_scale(context));
    if scale != context.zoom_factor() {
        context.set_zoom_factor(scale);
        world.resource_mut::<Awake>().for_a_frame();
    }
}
