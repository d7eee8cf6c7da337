//! What a challenge draws on the board: the area, the goal, hints and mistakes.

use bevy::prelude::*;
use bevy_egui::egui::{self, Painter, Stroke, StrokeKind};
use vivarium_engine::{Cell, Pattern, Rect};
use vivarium_library::challenge::Goal;
use vivarium_library::challenge::limits::MAX_AREA_SIDE;

use super::attempt::Attempt;
use super::scores::Won;
use super::table::draw_pins;
use crate::game::core::{Celebrate, Gui, Interface, Summary, Theme, View, Workspace, in_challenge};
use crate::game::features::objects::Why;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(celebrate).add_systems(Interface, mark_board.run_if(in_challenge));
}

fn mark_board(
    attempt: Res<Attempt>,
    (summary, workspace): (Res<Summary>, Res<Workspace>),
    view: Res<View>,
    theme: Res<Theme>,
    gui: Res<Gui>,
    why: Res<Why>,
) {
    let (challenge, marker) = (&attempt.challenge, Marker::new(&gui, &view, &theme));
    let (painter, side) = (&marker.painter, marker.side);
    let middles_are_free = !why.shows_counts();

    if summary.generation() == 0 {
        let area = view.screen_from_rect(challenge.area);
        dim_around(painter, area, view.window, theme.board.gamma_multiply(0.35));
        match challenge.table() {
            Some(_) => marker.outline(challenge.area, theme.accent),
            None => marker.area(challenge.area),
        }
        // Given cells look nailed down.
        let shows_nails = middles_are_free && side >= 6.0 && challenge.table().is_none();
        for cell in challenge.given.cells().filter(|_| shows_nails) {
            painter.circle_filled(marker.square(cell).center(), side * 0.1, theme.board);
        }
        let hinted = attempt.hints.saturating_sub(1);
        let parts = challenge.table().into_iter().flat_map(|it| it.machine.iter().take(hinted));
        let parts = parts.flat_map(|part| part.design.cells.cells().map(|it| part.cell(it)));
        for cell in challenge.solution.cells().take(hinted).chain(parts) {
            let hint = marker.square(cell).shrink(side * 0.16);
            painter.rect_stroke(hint, side * 0.15, marker.pen(theme.born), StrokeKind::Middle);
        }
    } else {
        marker.outline(challenge.area, theme.accent.gamma_multiply(0.25));
    }

    draw_pins(painter, (&view, &theme), &attempt, summary.generation());

    let is_on_show = |generation| attempt.is_prediction() || generation == summary.generation();
    let wrong = attempt.wrong.as_ref().filter(|(generation, _)| is_on_show(*generation));
    // These rings would lie under the marks, in the same colour.
    if wrong.is_none() || !matches!(challenge.goal, Goal::Become { .. }) {
        marker.goal(&challenge.goal, middles_are_free);
    }
    let Some((_, wrong)) = wrong else { return };
    // A machine's cells are small, so the place is ringed too.
    if let Some(place) = wrong.bounds().filter(|_| challenge.table().is_some()) {
        painter.rect_stroke(
            view.screen_from_rect(place).expand(10.0),
            12,
            (2.5, theme.danger),
            StrokeKind::Outside,
        );
    }
    let board = workspace.pattern();
    for cell in wrong.cropped(view.visible()).cells() {
        if board.contains(cell) {
            marker.cross_out(marker.square(cell).shrink(side * 0.25));
        } else {
            let frame = marker.square(cell).shrink(side * 0.1);
            painter.rect_stroke(frame, side * 0.15, marker.pen(theme.danger), StrokeKind::Middle);
        }
    }
}

/// Draws the parts of a puzzle on the board.
pub struct Marker<'a> {
    painter: Painter,
    view: &'a View,
    theme: &'a Theme,
    side: f32,
}

impl<'a> Marker<'a> {
    pub fn new(gui: &Gui, view: &'a View, theme: &'a Theme) -> Self {
        Self { painter: gui.board_painter(), view, theme, side: view.zoom() as f32 }
    }

    /// The frame in which cells may be added, with its squares.
    pub fn area(&self, area: Rect) {
        if !self.view.is_hexagonal && area.width().max(area.height()) <= MAX_AREA_SIDE {
            let frame = self.view.screen_from_rect(area);
            let line = Stroke::new(1.0, self.theme.accent.gamma_multiply(0.22));
            for column in 1..area.width() {
                self.painter.vline(frame.left() + self.side * column as f32, frame.y_range(), line);
            }
            for row in 1..area.height() {
                self.painter.hline(frame.x_range(), frame.top() + self.side * row as f32, line);
            }
        }
        self.outline(area, self.theme.accent);
    }

    /// The cells that `goal` names. Unless `middles_are_free`, it leaves room for a number in each.
    pub fn goal(&self, goal: &Goal, middles_are_free: bool) {
        let Self { painter, theme, side, .. } = self;
        let ring = |centre, radius| painter.circle_stroke(centre, radius, self.pen(theme.died));
        match goal {
            Goal::Predict { from } => {
                for cell in from.cells().filter(|_| middles_are_free) {
                    let centre = self.square(cell).center();
                    painter.circle(centre, side * 0.2, theme.text, self.pen(theme.board));
                }
            }
            Goal::Reach { target, .. } => {
                let target = self.view.screen_from_rect(*target);
                let radius = target.size().min_elem() / 2.0;
                painter.rect_filled(target, 4, theme.died.gamma_multiply(0.15));
                ring(target.center(), radius * 0.85);
                if middles_are_free {
                    ring(target.center(), radius * 0.52);
                    painter.circle_filled(target.center(), radius * 0.2, theme.died);
                }
            }
            Goal::Become { cells, .. } => {
                for cell in cells.cells() {
                    // The dark edge keeps a ring in sight on a live cell.
                    let (centre, edge) = (self.square(cell).center(), self.pen(theme.board));
                    painter.circle_stroke(centre, side * 0.3, (2.5 * edge.width, edge.color));
                    ring(centre, side * 0.3);
                }
            }
            // These marks reach beyond their cells, so that they show against the wire.
            Goal::Signal { target, forbidden, .. } => {
                for radius in [0.75, 0.95] {
                    ring(self.square(*target).center(), side * radius);
                }
                for cell in forbidden.cells() {
                    self.cross_out(self.square(cell).expand(side * 0.3));
                }
            }
            _ => {}
        }
    }

    fn outline(&self, area: Rect, colour: egui::Color32) {
        let line = Stroke::new(2.0, colour);
        if !self.view.is_hexagonal {
            let frame = self.view.screen_from_rect(area);
            self.painter.rect_stroke(frame, 4, line, StrokeKind::Outside);
        } else if let Some(corners) = self.view.corners(area) {
            self.painter.add(egui::Shape::closed_line(corners.into(), line));
        }
    }

    fn cross_out(&self, cross: egui::Rect) {
        let pen = self.pen(self.theme.danger);
        // The edge keeps a cross in sight on a live cell.
        for pen in [Stroke::new(2.5 * pen.width, self.theme.board), pen] {
            self.painter.line_segment([cross.left_top(), cross.right_bottom()], pen);
            self.painter.line_segment([cross.right_top(), cross.left_bottom()], pen);
        }
    }

    fn square(&self, cell: Cell) -> egui::Rect {
        self.view.screen_from_rect(Rect::new(cell, cell))
    }

    fn pen(&self, colour: egui::Color32) -> Stroke {
        Stroke::new((self.side / 16.0).clamp(1.0, 3.0), colour)
    }
}

fn dim_around(painter: &Painter, hole: egui::Rect, window: egui::Rect, colour: egui::Color32) {
    let band = window.with_min_y(hole.top()).with_max_y(hole.bottom());
    let parts = [
        window.with_max_y(hole.top()),
        window.with_min_y(hole.bottom()),
        band.with_max_x(hole.left()),
        band.with_min_x(hole.right()),
    ];
    let mut mesh = egui::Mesh::default();
    for part in parts.into_iter().filter(egui::Rect::is_positive) {
        mesh.add_colored_rect(part, colour);
    }
    painter.add(mesh);
}

fn celebrate(_: On<Won>, attempt: Res<Attempt>, workspace: Res<Workspace>, mut commands: Commands) {
    commands.trigger(Celebrate(match attempt.challenge.goal {
        Goal::Reach { target, .. } => Pattern::filled(target),
        Goal::Signal { target, .. } => Pattern::filled(Rect::new(target, target)),
        _ if workspace.is_empty() => attempt.added.clone(),
        _ => workspace.pattern(),
    }));
}
