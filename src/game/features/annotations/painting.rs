//! Drawing annotations over the board, and remembering where each was for the pointer.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Color32, FontId, Galley, Painter, Pos2, Stroke, Vec2};
use vivarium_engine::annotations::{Annotation, Label, Shape, lay_out_labels};
use vivarium_picture::annotation_colour;

use super::chosen::{Chosen, is_annotating};
use crate::game::core::{Gui, Interface, InterfaceSystems, Replaced, Summary, Theme, Tools, View};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hidden>()
        .init_resource::<Painted>()
        .add_observer(|_: On<Replaced>, mut hidden: ResMut<Hidden>| hidden.0 = false)
        .add_systems(Interface, paint.in_set(InterfaceSystems::Marks));
}

/// A line of text is at most this many times as long as it is high.
const LINE_LENGTH: f32 = 22.0;
const PADDING: Vec2 = Vec2::new(6.0, 3.0);

/// Whether the player has switched annotations off, until the next board.
#[derive(Resource, Default)]
pub(super) struct Hidden(pub bool);

/// What was drawn last, from the bottom up, with the index of each annotation.
#[derive(Resource, Default)]
pub(super) struct Painted(pub Vec<(usize, Figure)>);

pub(super) enum Figure {
    Plate(Plate),
    Path(Vec<Pos2>),
}

/// The rectangle behind a label.
#[derive(Clone, Copy)]
pub(super) struct Plate {
    centre: Pos2,
    size: Vec2,
    turn: Rot2,
}

impl Plate {
    fn corners(&self) -> Vec<Pos2> {
        let signs = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        signs.map(|sign| self.centre + self.turn * (self.size * Vec2::from(sign))).into()
    }

    /// How far `point` is outside it.
    fn distance(&self, point: Pos2) -> f32 {
        let way = self.turn.inverse() * (point - self.centre);
        (way.abs() - self.size / 2.0).max(Vec2::ZERO).length()
    }
}

impl Figure {
    pub fn distance(&self, point: Pos2) -> f32 {
        let to_segment = |ends: &[Pos2]| {
            let (along, way) = (ends[1] - ends[0], point - ends[0]);
            let share = (way.dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
            (way - share * along).length()
        };
        match self {
            Self::Plate(plate) => plate.distance(point),
            Self::Path(path) => path.windows(2).map(to_segment).fold(f32::INFINITY, f32::min),
        }
    }

    pub fn bounds(&self) -> egui::Rect {
        match self {
            Self::Plate(plate) => egui::Rect::from_points(&plate.corners()),
            Self::Path(path) => egui::Rect::from_points(path),
        }
    }
}

pub(super) fn colour_of(annotation: &Annotation, theme: &Theme) -> Color32 {
    let [red, green, blue, _] = theme.board.to_array();
    annotation_colour(annotation, [red, green, blue])
        .map_or(theme.text, |[red, green, blue]| Color32::from_rgb(red, green, blue))
}

struct Pen<'a> {
    painter: Painter,
    view: &'a View,
    theme: &'a Theme,
    generation: u128,
}

fn paint(
    mut painted: ResMut<Painted>,
    (gui, view, theme): (Res<Gui>, Res<View>, Res<Theme>),
    (summary, tools): (Res<Summary>, Res<Tools>),
    (hidden, chosen): (Res<Hidden>, Res<Chosen>),
) {
    painted.0.clear();
    let (is_editing, generation) = (is_annotating(&tools), summary.generation());
    if hidden.0 && !is_editing {
        return;
    }
    let pen = Pen { painter: gui.board_painter(), view: &view, theme: &theme, generation };
    let mut labels = Vec::new();
    for (index, annotation) in summary.details.markup.annotations.iter().enumerate() {
        // While they are being edited, those that are off are faint, so that they can be reached.
        if !pen.is_on(annotation) && !is_editing {
            continue;
        }
        let is_chosen = chosen.index == Some(index);
        match annotation.shape_at(generation) {
            Shape::Label { text, .. } if text.trim().is_empty() && !is_chosen => {}
            Shape::Label { at, .. } => {
                let middle = (view.screen_from_point(at) - view.window.min).into();
                let priority = if is_chosen { 2 } else { pen.is_on(annotation).into() };
                labels.push((index, Label { annotation, middle, priority }));
            }
            shape => {
                let path = pen.line(annotation, &shape, is_chosen);
                painted.0.extend(path.map(|path| (index, Figure::Path(path))));
            }
        }
    }
    let galley = |at: usize| pen.lay_out(labels[at].1.annotation);
    let all = Vec::from_iter(labels.iter().map(|&(_, label)| label));
    for at in
        lay_out_labels(&all, view.window.size().into(), view.zoom(), |at| galley(at).size().into())
    {
        let (index, Label { annotation, middle, .. }) = labels[at];
        let centre = view.window.min + Vec2::from(middle);
        let plate = pen.label(annotation, galley(at), centre, chosen.index == Some(index));
        painted.0.push((index, Figure::Plate(plate)));
    }
}

impl Pen<'_> {
    fn is_on(&self, annotation: &Annotation) -> bool {
        annotation.is_on_at(self.generation) && annotation.is_on_at_zoom(self.view.zoom())
    }

    fn strength(&self, annotation: &Annotation) -> f32 {
        if self.is_on(annotation) { annotation.strength() } else { 0.35 }
    }

    fn ink(&self, annotation: &Annotation) -> Color32 {
        colour_of(annotation, self.theme).gamma_multiply(self.strength(annotation))
    }

    fn line(&self, annotation: &Annotation, shape: &Shape, is_chosen: bool) -> Option<Vec<Pos2>> {
        let on_screen = |point| self.view.screen_from_point(point);
        let path = Vec::from_iter(shape.path().into_iter().map(on_screen));
        if !egui::Rect::from_points(&path).intersects(self.view.window) {
            return None;
        }
        let ink = self.ink(annotation);
        let stroke = Stroke::new(annotation.line_width(), ink);
        for ends in path.windows(2) {
            self.painter.line_segment([ends[0], ends[1]], stroke);
        }
        if let (Shape::Arrow { .. }, &[tail, head]) = (shape, &path[..]) {
            let back = (tail - head).normalized() * (0.5 * head.distance(tail)).min(12.0);
            let [left, right] = [-0.5, 0.5].map(|angle| head + Rot2::from_angle(angle) * back);
            self.painter.line(vec![left, head, right], stroke);
        }
        for point in shape.points().into_iter().filter(|_| is_chosen) {
            self.painter.circle(on_screen(point), 5.0, self.theme.accent, (1.5, self.theme.board));
        }
        Some(path)
    }

    fn lay_out(&self, annotation: &Annotation) -> Arc<Galley> {
        let text = annotation.text().unwrap_or_default();
        // Each size of text takes room of its own in egui's atlas.
        let height = annotation.text_size(self.view.zoom()).round();
        let widest = (LINE_LENGTH * height).min(self.view.free.width() - 2.0 * PADDING.x);
        let ink = self.ink(annotation);
        let mut job = LayoutJob::simple(text.into(), FontId::proportional(height), ink, widest);
        job.halign = egui::Align::Center;
        self.painter.layout_job(job)
    }

    fn label(
        &self,
        annotation: &Annotation,
        galley: Arc<Galley>,
        centre: Pos2,
        is_chosen: bool,
    ) -> Plate {
        let ink = self.ink(annotation);
        let (size, angle) = (galley.size(), annotation.angle.to_radians());
        let plate = Plate { centre, size: size + 2.0 * PADDING, turn: Rot2::from_angle(angle) };
        let fill = self.theme.panel.gamma_multiply(if self.is_on(annotation) { 0.98 } else { 0.3 });
        let edge = match is_chosen {
            true => Stroke::new(2.0, self.theme.accent),
            false => Stroke::new(1.0, ink.gamma_multiply(0.25)),
        };
        let rect = egui::Rect::from_center_size(centre, plate.size);
        let backing = egui::epaint::RectShape::new(rect, 6, fill, edge, egui::StrokeKind::Inside);
        self.painter.add(backing.with_angle(angle));
        let corner = centre - plate.turn * galley.rect.center().to_vec2();
        self.painter.add(TextShape::new(corner, galley, ink).with_angle(angle));
        plate
    }
}
