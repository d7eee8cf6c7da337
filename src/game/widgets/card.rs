//! Cards, and running the systems that fill them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Pos2, Ui};

/// The gap between cards, and round them.
pub const GAP: f32 = 8.0;
pub const CARD_MARGIN: f32 = 6.0;

/// Shows a floating card, and returns the space that it took.
pub fn card(
    context: &egui::Context,
    id: &str,
    pivot: Align2,
    at: Pos2,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let area = egui::Area::new(egui::Id::new(id))
        .pivot(pivot)
        .fixed_pos(at)
        .fade_in(false)
        .constrain(false);
    area.show(context, |ui| {
        egui::Frame::window(ui.style()).inner_margin(CARD_MARGIN).show(ui, contents)
    })
    .response
    .rect
}

/// A column that grows to `height`, and then scrolls.
pub fn scroller(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// Runs a part of the interface.
pub fn draw<Marker>(
    world: &mut World,
    ui: &mut Ui,
    part: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
) {
    if let Err(error) = world.run_system_cached_with(part, ui) {
        error!("{error}");
    }
}
