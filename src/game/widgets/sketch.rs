//! A small drawing of an object, cell by cell.

use bevy_egui::egui::{self, Color32, Painter, StrokeKind, Vec2};
use vivarium_analysis::StateCell;
use vivarium_engine::{Cell, Neighbourhood, Rule};

use super::controls::Widgets;

/// A drawing of more cells would be a blur, and slow.
const MOST_CELLS_SKETCHED: usize = 2000;

impl Widgets<'_> {
    /// Draws `cells` as large as fits in the square `frame`.
    pub fn sketch(&self, painter: &Painter, frame: egui::Rect, rule: &Rule, cells: &[StateCell]) {
        let colours = self.theme.states(rule);
        self.sketch_in(painter, frame, rule, cells, &|state| colours[usize::from(state)]);
    }

    /// The same, with any colour for each state.
    pub fn sketch_in(
        &self,
        painter: &Painter,
        frame: egui::Rect,
        rule: &Rule,
        cells: &[StateCell],
        colour: &dyn Fn(u8) -> Color32,
    ) {
        painter.rect(frame, 7, self.theme.board, (1.0, self.theme.raised), StrokeKind::Inside);
        let Some(&StateCell { cell: first, .. }) = cells.first() else { return };
        let is_hexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
        let place = |cell: Cell| {
            let [x, y] = [cell.wide().0 - first.wide().0, cell.wide().1 - first.wide().1]
                .map(|it| it as f32);
            egui::pos2(if is_hexagonal { x - y / 2.0 } else { x }, y)
        };
        let bounds =
            egui::Rect::from_points(&Vec::from_iter(cells.iter().map(|spot| place(spot.cell))));
        let side = 0.76 * frame.width() / (bounds.size().max_elem() + 1.0).max(4.0);
        let size = Vec2::splat(if side > 3.0 { side - 1.0 } else { side.max(1.0) });
        let radius = side / if is_hexagonal { 2.0 } else { 5.0 };
        for &StateCell { cell, state } in
            cells.iter().step_by(cells.len().div_ceil(MOST_CELLS_SKETCHED))
        {
            let centre = frame.center() + (place(cell) - bounds.center()) * side;
            painter.rect_filled(egui::Rect::from_center_size(centre, size), radius, colour(state));
        }
    }
}
