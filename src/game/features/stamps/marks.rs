//! A floating stamp's arrows and boxes, which show where a part's signals go in and out.

use bevy::prelude::*;
use bevy_egui::egui::{self, StrokeKind};
use vivarium_engine::annotations::{Point, Shape};

use super::stamp::Stamp;
use crate::game::core::{Gui, Theme, View};

const MOST_DRAWN: usize = 200;

pub(super) fn draw(stamp: Res<Stamp>, view: Res<View>, gui: Res<Gui>, theme: Res<Theme>) {
    let Some((_, origin)) = stamp.floating() else { return };
    let ((x, y), painter) = (origin.wide(), gui.board_painter());
    let on_screen =
        |point: Point| view.screen_from_point(point.plus_hundredths((100 * x, 100 * y)));
    for annotation in stamp.annotations().iter().filter(|it| it.span.is_none()).take(MOST_DRAWN) {
        let colour = annotation.colour.map_or(theme.text, |colour| theme.legible(colour));
        let stroke = egui::Stroke::new(1.5, colour);
        match annotation.shape {
            Shape::Arrow { from, to } => {
                painter.arrow(on_screen(from), on_screen(to) - on_screen(from), stroke);
            }
            Shape::Box { from, to } => {
                let rect = egui::Rect::from_two_pos(on_screen(from), on_screen(to));
                painter.rect_stroke(rect, 0, stroke, StrokeKind::Middle);
            }
            Shape::Label { .. } | Shape::Line { .. } => {}
        }
    }
}
