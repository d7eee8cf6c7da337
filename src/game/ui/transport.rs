//! Play, step, speed, and the numbers that matter most.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, FontId, Layout, Response, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Dialog, Kit, kit};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::stepping::{Playback, SPEEDS};
use crate::game::words::Words;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    mut life: ResMut<Life>,
    playback: Res<Playback>,
) {
    let one_row = ui.available_width() >= 620.0;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.horizontal(|ui| {
        kit.button(ui, Action::Reset);
        ui.add_enabled_ui(life.generation() > *life.span().start(), |ui| {
            kit.button(ui, Action::StepBack)
        });
        let play = kit.icon(ui, if playback.running { icon::PAUSE } else { icon::PLAY }, true);
        kit.bind(play, Action::PlayPause);
        kit.button(ui, Action::Step);
        if one_row {
            ui.separator();
            speed(ui, &mut kit, &playback, 300.0_f32.min(ui.available_width() - 220.0));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let population = kit.words.short_number(life.simulation_mut().population());
            figure(ui, &kit, &kit.text("population"), &population, Sense::hover());
            let generation = kit.words.short_number(life.generation());
            let response = figure(ui, &kit, &kit.text("generation"), &generation, Sense::click());
            kit.bind(response, Action::Show(Dialog::GoTo));
        });
    });
    if !one_row {
        ui.horizontal(|ui| speed(ui, &mut kit, &playback, ui.available_width()));
    }
}

const FIGURE_WIDTH: f32 = 100.0;

fn speed(ui: &mut Ui, kit: &mut Kit, playback: &Playback, width: f32) {
    let mut notch = SPEEDS.iter().position(|&speed| speed >= playback.speed).unwrap_or_default();
    kit.button(ui, Action::Slower);
    ui.spacing_mut().slider_width = (width - 2.0 * kit::BUTTON - FIGURE_WIDTH - 8.0).max(20.0);
    ui.spacing_mut().interact_size.y = 20.0;
    if ui.add(egui::Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false)).changed() {
        kit.send(Action::SetSpeed(SPEEDS[notch]));
    }
    kit.button(ui, Action::Faster);
    let lagging = playback.running && playback.rate > 0.0 && playback.rate < 0.75 * playback.speed;
    let (label, value) = match lagging {
        true => ("speed-achieved", rate(&kit.words, playback.rate)),
        false if playback.speed.is_infinite() => ("speed", kit.text("speed-fastest")),
        false => ("speed", rate(&kit.words, playback.speed)),
    };
    figure(ui, kit, &kit.text(label), &value, Sense::hover()).on_hover_text(kit.text("speed-unit"));
}

/// Generations a second.
pub(super) fn rate(words: &Words, rate: f64) -> String {
    let number = match rate {
        ..10.0 if rate.fract() != 0.0 => words.decimal(format!("{rate:.1}")),
        ..1e7 => words.number(rate.round() as u128),
        _ => words.decimal(format!("{rate:.1e}")),
    };
    words.with("per-second", &[("number", &number)])
}

/// A number under its caption, at a fixed width so that nothing shifts as it changes.
fn figure(ui: &mut Ui, kit: &Kit, caption: &str, value: &str, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(FIGURE_WIDTH, kit::BUTTON), sense);
    if response.hovered() && sense.senses_click() {
        ui.painter().rect_filled(rect, 8, kit.theme.raised);
    }
    let text = rect.shrink2(vec2(6.0, 0.0));
    ui.painter().text(
        text.left_top(),
        Align2::LEFT_TOP,
        caption,
        FontId::proportional(11.0),
        kit.theme.faint_text,
    );
    ui.painter().text(
        text.left_bottom(),
        Align2::LEFT_BOTTOM,
        value,
        FontId::proportional(16.0),
        kit.theme.text,
    );
    response
}
