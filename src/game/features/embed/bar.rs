//! The player's one row of controls.

use bevy::prelude::*;
use bevy_egui::egui::{Sense, Ui, vec2};

use super::opening::Failure;
use crate::game::core::{Playback, Summary, icon};
use crate::game::widgets::{BUTTON, Widgets};

/// From this width on, the speed fits between the other controls and the page's link.
const WIDE: f32 = 640.0;
const FIGURE_WIDTH: f32 = 84.0;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    playback: Res<Playback>,
    failure: Res<Failure>,
) {
    if failure.0.is_some() {
        ui.disable();
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.horizontal(|ui| {
        widgets.button(ui, "reset");
        let play = widgets.icon(ui, if playback.running { icon::PAUSE } else { icon::PLAY }, true);
        widgets.bind(play, "play-pause");
        widgets.button(ui, "step");
        widgets.button(ui, "fit");
        // A tour moves the camera itself.
        let has_tour = !summary.details.markup.tour.is_empty();
        widgets.button(ui, if has_tour { "start-tour" } else { "follow" });
        figure(ui, &widgets, "generation", widgets.translations.short_number(summary.generation()));
        if ui.ctx().content_rect().width() >= WIDE {
            widgets.button(ui, "slower");
            widgets.button(ui, "faster");
            let speed = match playback.speed.is_finite() {
                true => widgets.translations.rate(playback.speed),
                false => widgets.text("speed-fastest"),
            };
            figure(ui, &widgets, "speed", speed);
        }
    });
}

fn figure(ui: &mut Ui, widgets: &Widgets, id: &str, value: String) {
    let (rect, _) = ui.allocate_exact_size(vec2(FIGURE_WIDTH, BUTTON), Sense::hover());
    widgets.figure(ui, rect, id, &value, 16.0);
}
