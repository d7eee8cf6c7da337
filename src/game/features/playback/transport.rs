//! Play, step, speed, and the numbers that matter most.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Response, Sense, Ui, vec2};

use crate::game::core::{InLesson, Playback, SPEEDS, Summary, Transport, icon};
use crate::game::widgets::{BUTTON, Widgets};

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    (playback, lesson): (Res<Playback>, Res<InLesson>),
) {
    let one_row = ui.available_width() >= 620.0;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.horizontal(|ui| {
        widgets.button(ui, "reset");
        // Before the first generation, the way back has to be searched for.
        let has_past = widgets.is_enabled("step-back") || lesson.0;
        let is_search = !has_past && widgets.is_enabled("find-parent");
        widgets.button(ui, if is_search { "find-parent" } else { "step-back" });
        let play = widgets.icon(ui, if playback.running { icon::PAUSE } else { icon::PLAY }, true);
        widgets.bind(play, "play-pause");
        widgets.button(ui, "step");
        if one_row && !lesson.0 {
            step_size(ui, &mut widgets, &playback);
            ui.separator();
            speed(ui, &mut widgets, &playback, 300.0_f32.min(ui.available_width() - 220.0));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let width = FIGURE_WIDTH.min(ui.available_width() / 2.0 - 1.0);
            let population = widgets.translations.short_number(summary.statistics.population);
            figure(ui, &widgets, "population", &population, width, Sense::hover());
            let generation = widgets.translations.short_number(summary.generation());
            let response = figure(ui, &widgets, "generation", &generation, width, Sense::click());
            widgets.bind(response, "go-to");
        });
    });
    if !one_row && !lesson.0 {
        ui.horizontal(|ui| {
            step_size(ui, &mut widgets, &playback);
            speed(ui, &mut widgets, &playback, ui.available_width());
        });
    }
}

/// It is shown only while it is not 1.
fn step_size(ui: &mut Ui, widgets: &mut Widgets, playback: &Playback) {
    if playback.step_size > 1 {
        let size = widgets.translations.short_number(playback.step_size);
        let text = egui::RichText::new(format!("×{size}")).color(widgets.theme.accent);
        widgets.bind(ui.button(text), "step-size");
    }
}

const FIGURE_WIDTH: f32 = 100.0;

fn speed(ui: &mut Ui, widgets: &mut Widgets, playback: &Playback, width: f32) {
    let mut notch = SPEEDS.iter().position(|&speed| speed >= playback.speed).unwrap_or_default();
    widgets.button(ui, "slower");
    ui.spacing_mut().slider_width = (width - 2.0 * BUTTON - FIGURE_WIDTH - 8.0).max(20.0);
    ui.spacing_mut().interact_size.y = 20.0;
    let slider = egui::Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false);
    if widgets.named(ui.add(slider), "speed").changed() {
        widgets.send(Transport::SetSpeed(SPEEDS[notch]));
    }
    widgets.button(ui, "faster");
    let lagging = playback.running
        && playback.rate() > 0.0
        && playback.rate() < 0.75 * playback.wanted_rate();
    let (label, value) = match lagging {
        true => ("speed-achieved", widgets.translations.rate(playback.rate())),
        false if playback.speed.is_infinite() => ("speed", widgets.text("speed-fastest")),
        false => ("speed", widgets.translations.rate(playback.wanted_rate())),
    };
    figure(ui, widgets, label, &value, FIGURE_WIDTH, Sense::hover())
        .on_hover_text(widgets.text("speed-unit"));
}

/// A [`Widgets::figure`] that shrinks with its `width`.
fn figure(
    ui: &mut Ui,
    widgets: &Widgets,
    id: &str,
    value: &str,
    width: f32,
    sense: Sense,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, BUTTON), sense);
    if response.hovered() && sense.senses_click() {
        ui.painter().rect_filled(rect, 8, widgets.theme.raised);
    }
    widgets.figure(ui, rect, id, value, (16.0 * width / FIGURE_WIDTH).max(11.0));
    response
}
