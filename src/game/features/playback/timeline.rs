//! The slider through the run, drawn over the population plot whose axis it shares.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Color32, CursorIcon, Pos2, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::game::core::{InLesson, Playback, Summary, Transport};
use crate::game::widgets::{BUTTON, Widgets};

const PLOT_HEIGHT: f32 = 24.0;
const KNOB_RADIUS: f32 = 7.0;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    (playback, lesson): (Res<Playback>, Res<InLesson>),
    mut is_held: Local<bool>,
) {
    let size = vec2(ui.available_width(), PLOT_HEIGHT + KNOB_RADIUS + 3.0);
    let (_, mut whole) = ui.allocate_space(size);
    if widgets.is_enabled("graph") && !lesson.0 {
        whole.max.x -= BUTTON;
        let beside = egui::Rect::from_min_size(whole.right_top(), egui::Vec2::splat(BUTTON));
        widgets.button(&mut ui.new_child(egui::UiBuilder::new().max_rect(beside)), "graph");
    }
    let plot = egui::Rect::from_min_size(
        whole.min + vec2(10.0, 2.0),
        vec2(whole.width() - 20.0, PLOT_HEIGHT),
    );
    let (first, last) = summary.span;
    let share = |generation: u128| {
        (generation.clamp(first, last) - first) as f64 / (last - first).max(1) as f64
    };
    let on_rail =
        |generation| pos2(plot.left() + plot.width() * share(generation) as f32, plot.bottom());

    let samples = &summary.populations;
    let highest =
        samples.iter().map(|sample| sample.population).max().unwrap_or_default().max(1) as f64;
    let points = samples.iter().filter(|_| last > first).map(|sample| {
        let height = PLOT_HEIGHT * (sample.population as f64 / highest) as f32;
        on_rail(sample.generation) - vec2(0.0, 0.93 * height)
    });
    sparkline(ui.painter(), points.collect(), plot.bottom(), widgets.theme.accent);

    let response = ui.interact(whole, ui.id().with("the slider"), Sense::click_and_drag());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, widgets.text("timeline")));
    let heading_for = playback.journey.map_or(summary.generation(), |journey| journey.to);
    let painter = ui.painter();
    let rail = |to, colour| painter.line_segment([plot.left_bottom(), to], (3.0, colour));
    rail(plot.right_bottom(), ui.visuals().widgets.hovered.bg_fill);
    rail(on_rail(summary.generation()), widgets.theme.accent);
    let mut previous = f32::MIN;
    for mark in summary.marks.iter().copied().map(on_rail) {
        if mark.x >= previous + 2.0 {
            painter.line_segment([mark, mark - vec2(0.0, 12.0)], (2.0, widgets.theme.born));
            previous = mark.x;
        }
    }
    painter.circle(
        on_rail(heading_for),
        KNOB_RADIUS,
        widgets.theme.text,
        (2.0, widgets.theme.panel),
    );

    let generation_at = |x: f32| {
        let share = f64::from(((x - plot.left()) / plot.width()).clamp(0.0, 1.0));
        first + ((share * (last - first) as f64).round() as u128).min(last - first)
    };
    // egui takes a finger that rests for a long press, and lets go of it.
    let (is_down, pointer) = ui.input(|it| (it.pointer.any_down(), it.pointer.interact_pos()));
    let point = response.interact_pointer_pos().or(pointer.filter(|_| *is_held));
    *is_held = is_down && (*is_held || response.long_touched());
    let target = point.map(|point| generation_at(point.x));
    if let Some(target) = target.filter(|&target| target != heading_for || playback.running) {
        widgets.send(Transport::GoTo(target));
    }
    if let Some(point) = response.hover_pos() {
        let generation = widgets.translations.number(generation_at(point.x));
        response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text_at_pointer(
            widgets.translations.with("timeline-tip", &[("generation", &generation)]),
        );
    }
}

/// A line through `points`, shaded down to `bottom`.
fn sparkline(painter: &egui::Painter, points: Vec<Pos2>, bottom: f32, colour: Color32) {
    let mut shade = egui::Mesh::default();
    for (at, &point) in (0..).step_by(2).zip(&points) {
        for corner in [point, pos2(point.x, bottom)] {
            shade.colored_vertex(corner, colour.gamma_multiply(0.1));
        }
        if at > 0 {
            shade.add_triangle(at - 2, at - 1, at);
            shade.add_triangle(at - 1, at, at + 1);
        }
    }
    painter.add(shade);
    painter.line(points, (1.5, colour.gamma_multiply(0.7)));
}
