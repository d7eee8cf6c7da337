//! What the Parts tool draws over the board: frames, ports, the paths of signals, and troubles.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, StrokeKind, vec2};
use vivarium_analysis::circuit::{Circuit, End, Leg, Prediction, Trouble};
use vivarium_engine::annotations::{Colour, Point};
use vivarium_engine::parts::{FURTHEST, Part, Signal, SignalKind};
use vivarium_engine::{Cell, Rect};

use super::hand::Hand;
use super::layer::Layer;
use super::words;
use crate::game::core::{Gui, Interface, InterfaceSystems, View};
use crate::game::widgets::{Widgets, announce};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Interface, draw.in_set(InterfaceSystems::Marks));
}

pub const INPUT: Colour = [120, 170, 255];
pub const OUTPUT: Colour = [255, 170, 90];
/// The lane that leads to an open input is drawn for this many generations.
const LANE: i64 = 800;
const MOST_LABELS: usize = 40;
/// A path that is shorter than this on the screen has no room for its delay.
const SHORTEST_LABELLED: f32 = 50.0;

struct Canvas<'a, 'w> {
    painter: Painter,
    view: &'a View,
    widgets: &'a Widgets<'w>,
    /// The labels so far, which the next must not cover.
    labels: Vec<egui::Rect>,
}

fn draw(layer: Res<Layer>, hand: Res<Hand>, view: Res<View>, gui: Res<Gui>, widgets: Widgets) {
    let Some((circuit, prediction)) = hand.shown(&layer) else { return };
    let mut canvas =
        Canvas { painter: gui.board_painter(), view: &view, widgets: &widgets, labels: Vec::new() };
    let (theme, translations) = (&widgets.theme, &widgets.translations);
    let held = hand.held.as_ref().and_then(|it| it.preview.as_ref()).map(|it| &it.parts);
    let chosen = held.unwrap_or(&hand.selected);
    for leg in &prediction.legs {
        canvas.path(leg);
    }
    canvas.ports(
        circuit,
        prediction,
        circuit.area.is_some() || held.is_some() || hand.is_connecting,
    );
    for part in layer.parts.iter().filter(|it| !it.design.is_wire() && !chosen.contains(it)) {
        canvas.frame(part, theme.faint_text.gamma_multiply(0.25));
    }
    chosen.iter().for_each(|part| canvas.frame(part, theme.accent));
    if let Some((from, to)) = hand.stroke.filter(|it| it.0 != it.1) {
        match hand.is_connecting {
            true => {
                _ = canvas
                    .painter
                    .line_segment([from, to].map(|it| canvas.cell(it)), (2.5, theme.born))
            }
            false => {
                _ = canvas.painter.rect_stroke(
                    view.screen_from_rect(Rect::new(from, to)),
                    2,
                    (1.0, theme.text),
                    StrokeKind::Outside,
                )
            }
        }
    }

    let mut said = Vec::new();
    for &(cell, trouble) in &prediction.troubles {
        let is_fault = !matches!(trouble, Trouble::Cancel | Trouble::Unknown);
        let (at, colour) =
            (canvas.cell(cell), if is_fault { theme.danger } else { theme.faint_text });
        said.push(words::trouble(translations, trouble));
        canvas.painter.circle_stroke(at, 9.0, (2.0, colour));
        canvas.label(at - vec2(0.0, 22.0), said[said.len() - 1].clone(), colour);
    }
    for &cycle in &prediction.loops {
        let leg = &prediction.legs[cycle.leg];
        said.push(words::cycle(translations, cycle));
        canvas.label(canvas.middle(leg), said[said.len() - 1].clone(), theme.accent);
    }
    announce(&gui.context, egui::Id::new("prediction"), || said[..said.len().min(3)].join(". "));
    let hovered = gui.hover.and_then(|it| layer.part_at(view.cell_from_screen(it), 0));
    let named = if let [part] = &chosen[..] {
        Some(part)
    } else {
        hovered.or(layer.parts.first().filter(|_| layer.parts.len() == 1))
    };
    if let Some(part) = named.filter(|it| !it.design.is_wire()) {
        let below = view.screen_from_rect(part.bounds()).center_bottom() + vec2(0.0, 18.0);
        canvas.label(below, words::facts(translations, &part.design), theme.text);
    }
    // A glider in flight is on a path that has its label already.
    let is_first = |leg: &&Leg| {
        leg.from.is_some()
            || prediction
                .legs
                .iter()
                .find(|it| it.end == leg.end)
                .is_some_and(|it| std::ptr::eq(it, *leg))
    };
    for leg in prediction.legs.iter().filter(|it| matches!(it.end, End::Input(..))).filter(is_first)
    {
        let (from, to) = (canvas.cell(leg.path[0]), canvas.cell(leg.last()));
        let back = leg.path[leg.path.len().saturating_sub(2 + (24.0 / view.zoom()) as usize)];
        let at = to + (canvas.cell(back) - to).normalized() * 34.0 - vec2(0.0, 10.0);
        if from.distance(to) >= SHORTEST_LABELLED {
            canvas.label(at, translations.signed(leg.delay + leg.duration), theme.faint_text);
        }
    }
}

fn arrow_length(view: &View) -> f32 {
    (3.0 * view.zoom() as f32).clamp(14.0, 30.0)
}

/// How many cells from its port an arrow may be grasped.
pub(super) fn arrow_cells(view: &View) -> u64 {
    ((f64::from(arrow_length(view) + 6.0) / view.zoom()).ceil() as u64).min(16)
}

impl Canvas<'_, '_> {
    fn cell(&self, cell: Cell) -> Pos2 {
        self.view.screen_from_point(cell.into())
    }

    fn place(&self, signal: Signal) -> Pos2 {
        let way = (25 * i128::from(signal.at.0), 25 * i128::from(signal.at.1));
        self.view.screen_from_point(Point::from(Cell::default()).plus_hundredths(way))
    }

    fn middle(&self, leg: &Leg) -> Pos2 {
        match leg.signal.kind {
            SignalKind::Glider => self.place(leg.signal.later(leg.duration / 2)),
            _ => self.cell(leg.path[leg.path.len() / 2]),
        }
    }

    /// It is bright if signals take it.
    fn path(&self, leg: &Leg) {
        let theme = &self.widgets.theme;
        let colour = if leg.starts.is_empty() { theme.faint_text } else { theme.accent };
        let points = match leg.signal.kind {
            SignalKind::Glider => {
                // Far off the screen, places are not exact.
                let seen = self.view.visible();
                let [x, y] =
                    [seen.centre().x, seen.centre().y].map(|it| 4 * it.clamp(-FURTHEST, FURTHEST));
                let level = leg.signal.way_to((x, y)).0 / 2;
                let reach = 4 * (seen.width() + seen.height()).min(1 << 40) as i64;
                let times = [level - reach, level + reach].map(|it| it.clamp(0, leg.duration));
                times.map(|it| self.place(leg.signal.later(it))).into()
            }
            _ => Vec::from_iter(leg.path.iter().map(|&it| self.cell(it))),
        };
        if leg.end == End::Open && leg.signal.kind == SignalKind::Electron && leg.duration > 0 {
            self.painter.circle_stroke(self.cell(leg.last()), 6.0, (2.0, theme.legible(OUTPUT)));
        }
        let strength = if leg.end == End::Open { 0.5 } else { 0.75 };
        self.painter.add(Shape::line(points, (1.5, colour.gamma_multiply(strength))));
    }

    /// An arrow for each port that nothing is joined to. A glider's or a Herschel's cells show its lane.
    fn ports(&self, circuit: &Circuit, prediction: &Prediction, with_lanes: bool) {
        let (theme, seen) = (&self.widgets.theme, self.view.visible().grown(8));
        let parts = circuit.parts.iter().enumerate();
        for (index, part) in parts.filter(|it| it.1.bounds().intersection(seen).is_some()) {
            let inputs =
                part.inputs().enumerate().filter(|it| prediction.leg_to(index, it.0).is_none());
            for (_, port) in inputs {
                self.port(port, -1.0, theme.legible(INPUT));
                if with_lanes && port.kind == SignalKind::Glider {
                    let ends = [port, port.later(-LANE)].map(|it| self.place(it));
                    let pen = egui::Stroke::new(1.0, theme.legible(INPUT).gamma_multiply(0.6));
                    let dash = (ends[0].distance(ends[1]) / 200.0).max(5.0);
                    self.painter.extend(Shape::dashed_line(&ends, pen, dash, dash));
                }
            }
            let is_joined = |port: &Signal| {
                prediction.legs.iter().any(|it| it.signal == *port && it.end != End::Open)
            };
            part.outputs()
                .filter(|it| !is_joined(it))
                .for_each(|port| self.port(port, 1.0, theme.legible(OUTPUT)));
        }
    }

    fn port(&self, port: Signal, side: f32, colour: Color32) {
        let (zoom, way) =
            (self.view.zoom() as f32, self.view.screen_from_way(port.heading).normalized());
        let (length, gap) = (
            arrow_length(self.view),
            zoom * if port.kind == SignalKind::Electron { 0.7 } else { 2.5 },
        );
        let tail = self.place(port) + way * if side > 0.0 { gap } else { -gap - length };
        self.painter.arrow(tail, way * length, (2.0, colour));
        let shows_cells =
            port.kind != SignalKind::Electron && (side < 0.0 || port.kind != SignalKind::Glider);
        for cell in port.cells().cells().filter(|_| shows_cells && zoom >= 4.0) {
            let square = self.view.screen_from_rect(Rect::new(cell, cell)).shrink(0.2 * zoom);
            self.painter.rect_stroke(square, 0, (1.0, colour), StrokeKind::Middle);
        }
    }

    fn frame(&self, part: &Part, colour: Color32) {
        let rect = self.view.screen_from_rect(part.bounds()).expand(3.0);
        if part.design.is_wire() {
            for cell in part.envelope().cells() {
                self.painter.rect_filled(
                    self.view.screen_from_rect(Rect::new(cell, cell)),
                    0,
                    colour.gamma_multiply(0.7),
                );
            }
        } else if rect.intersects(self.view.window) {
            self.painter.rect_stroke(
                rect.intersect(self.view.window.expand(9.0)),
                6,
                (1.5, colour),
                StrokeKind::Middle,
            );
        }
    }

    /// It is left out if it would cover another.
    fn label(&mut self, at: Pos2, text: String, colour: Color32) {
        if !self.view.window.contains(at) || self.labels.len() >= MOST_LABELS {
            return;
        }
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(13.0), colour);
        let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size() + vec2(8.0, 2.0));
        let inside = rect.min.min(self.view.window.max - rect.size()).max(self.view.window.min);
        let rect = egui::Rect::from_min_size(inside, rect.size());
        if self.labels.iter().all(|it| !it.intersects(rect)) {
            self.painter.rect_filled(rect, 5, self.widgets.theme.panel.gamma_multiply(0.85));
            self.painter.galley(rect.min + vec2(4.0, 1.0), galley, colour);
            self.labels.push(rect);
        }
    }
}
