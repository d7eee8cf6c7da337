//! Where the camera is, and the way between cells and points on the screen.

use bevy::math::DVec2;
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Pos2, Vec2};

use crate::life::{Camera, Cell, Rect};

/// The whole universe spans 128 points at the far end, and a cell 128 at the near end.
const ZOOM_RANGE: (f64, f64) = (1.0 / (1u64 << 56) as f64, 128.0);
const LEAST_ROOM: f32 = 20.0;

/// The part of the board that the window shows.
///
/// The centre is a whole cell plus a fraction, and everything is measured from it, so the view
/// is as exact at x = 10^15 as at 0.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct View {
    cell: Cell,
    fraction: DVec2,
    zoom: f64,
    /// The window, in interface points.
    pub window: egui::Rect,
    /// The part of it that no panel covers.
    pub free: egui::Rect,
    pub pixels_per_point: f32,
    /// Until the panels have been measured, the three above are guesses.
    pub is_laid_out: bool,
    /// The points at the top and at the bottom of `free` that a card covers.
    pub covered: [f32; 2],
}

impl Default for View {
    fn default() -> Self {
        let window = egui::Rect::from_min_size(Pos2::ZERO, Vec2::new(1280.0, 720.0));
        Self {
            cell: Cell::default(),
            fraction: DVec2::splat(0.5),
            zoom: 16.0,
            window,
            free: window,
            pixels_per_point: 1.0,
            is_laid_out: false,
            covered: [0.0; 2],
        }
    }
}

impl View {
    /// Points to a cell.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The level of detail: 2^scale cells make a texel of at least one point.
    pub fn scale(&self) -> u32 {
        (-self.zoom.log2()).ceil().max(0.0) as u32
    }

    /// The cell under `point`, or the nearest one on the board.
    pub fn cell_from_screen(&self, point: Pos2) -> Cell {
        moved(self.cell, (self.fraction + wide(point - self.window.center()) / self.zoom).floor())
    }

    /// Where the top-left corner of `cell` is. Far off screen, the result is capped.
    pub fn screen_from_cell(&self, cell: Cell) -> Pos2 {
        self.screen_from_offset(self.offset_to(cell))
    }

    /// The outline of `area`.
    pub fn screen_from_rect(&self, area: Rect) -> egui::Rect {
        let far_corner = self.screen_from_offset(self.offset_to(area.bottom_right()) + 1.0);
        egui::Rect::from_min_max(self.screen_from_cell(area.top_left()), far_corner)
    }

    /// The cells in the window.
    pub fn visible(&self) -> Rect {
        self.cells_under(self.window)
    }

    /// The cells that no panel covers.
    pub fn uncovered(&self) -> Rect {
        self.cells_under(self.free)
    }

    pub fn cells_under(&self, part: egui::Rect) -> Rect {
        Rect::new(self.cell_from_screen(part.min), self.cell_from_screen(part.max))
    }

    /// Whether all of `area` is in sight, clear of panels and cards.
    pub fn shows(&self, area: Rect) -> bool {
        self.room().contains_rect(self.screen_from_rect(area))
    }

    /// The view as a scene stores it.
    pub fn camera(&self) -> Camera {
        Camera::new(self.cell.x, self.cell.y, self.zoom)
    }

    pub fn look_at(&mut self, camera: Camera) {
        self.cell = Cell::clamped(camera.x.into(), camera.y.into());
        self.fraction = DVec2::splat(0.5);
        self.set_zoom(camera.zoom);
    }

    /// Moves the board across the screen by `points`.
    pub fn drag(&mut self, points: Vec2) {
        self.shift(-wide(points) / self.zoom);
    }

    /// Zooms by `factor`, and keeps what is under `anchor` there.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f64) {
        let before = self.zoom;
        self.set_zoom(before * factor);
        self.shift(wide(anchor - self.window.center()) * (1.0 / before - 1.0 / self.zoom));
    }

    /// The view that shows `area` in the middle of the uncovered part, at `closest` zoom or less.
    pub fn fitted(&self, area: Rect, closest: f64) -> Self {
        let size = DVec2::new(area.width() as f64, area.height() as f64);
        let mut view = Self { cell: area.centre(), ..self.clone() };
        view.fraction = DVec2::new((area.width() % 2) as f64, (area.height() % 2) as f64) / 2.0;
        view.set_zoom((0.85 * wide(self.room().size()) / size).min_element().min(closest));
        view.drag(self.room().center() - self.window.center());
        view
    }

    /// Goes `share` of the way to `goal`, and says whether it has arrived.
    pub fn approach(&mut self, goal: &Self, share: f64) -> bool {
        let away = self.offset_to(goal.cell) + goal.fraction;
        let zoom_ratio = goal.zoom / self.zoom;
        if share >= 1.0 || (away.length() * goal.zoom < 0.5 && zoom_ratio.ln().abs() < 0.002) {
            (self.cell, self.fraction, self.zoom) = (goal.cell, goal.fraction, goal.zoom);
            return true;
        }
        // The goal closes in steadily on screen, however the zoom changes on the way.
        let factor = zoom_ratio.powf(share);
        self.zoom *= factor;
        self.shift(away * (1.0 - (1.0 - share) / factor.max(1.0)));
        false
    }

    /// What a card leaves of the free part, unless that is next to nothing.
    fn room(&self) -> egui::Rect {
        let [top, bottom] = self.covered;
        let room =
            self.free.with_min_y(self.free.top() + top).with_max_y(self.free.bottom() - bottom);
        if room.height() >= LEAST_ROOM { room } else { self.free }
    }

    fn set_zoom(&mut self, zoom: f64) {
        if zoom > 0.0 {
            self.zoom = zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        }
    }

    fn shift(&mut self, cells: DVec2) {
        let sum = self.fraction + cells;
        (self.cell, self.fraction) = (moved(self.cell, sum.floor()), sum - sum.floor());
    }

    fn offset_to(&self, cell: Cell) -> DVec2 {
        let ((x, y), (own_x, own_y)) = (cell.wide(), self.cell.wide());
        DVec2::new((x - own_x) as f64, (y - own_y) as f64) - self.fraction
    }

    fn screen_from_offset(&self, cells: DVec2) -> Pos2 {
        let points = (cells * self.zoom).clamp(DVec2::splat(-1e5), DVec2::splat(1e5));
        self.window.center() + Vec2::new(points.x as f32, points.y as f32)
    }
}

fn wide(points: Vec2) -> DVec2 {
    DVec2::new(points.x.into(), points.y.into())
}

fn moved(cell: Cell, by: DVec2) -> Cell {
    Cell::clamped(
        cell.wide().0.saturating_add(by.x as i128),
        cell.wide().1.saturating_add(by.y as i128),
    )
}
