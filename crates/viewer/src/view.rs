//! Where the camera is, and the way between cells and points on the screen.

use emath::{Pos2, Vec2};
use glam::DVec2;
use vivarium_engine::annotations::Point;
use vivarium_engine::{Camera, Cell, Neighbourhood, Rect, Rule};

/// The whole universe spans 128 points at the far end, and a cell 128 at the near end.
const ZOOM_RANGE: (f64, f64) = (1.0 / (1u64 << 56) as f64, 128.0);
const LEAST_ROOM: f32 = 20.0;
/// The room that the zoom of a tour's stop or a waypoint is meant for.
const FRAME: Vec2 = Vec2::new(720.0, 400.0);
/// From one row of hexagons to the next, in widths of a hexagon.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

/// The part of the board that the window shows.
///
/// The centre is a whole cell plus a fraction, and everything is measured from it, so the view
/// is as exact at x = 10^15 as at 0.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct View {
    cell: Cell,
    fraction: DVec2,
    zoom: f64,
    /// The window, in interface points.
    pub window: emath::Rect,
    /// The part of it that no panel covers.
    pub free: emath::Rect,
    pub pixels_per_point: f32,
    /// Until the panels have been measured, the three above are guesses.
    pub is_laid_out: bool,
    /// The points at the top and at the bottom of `free` that a card covers.
    pub covered: [f32; 2],
    /// The points at the bottom of `free` that a caption covers.
    pub captioned: f32,
    /// Where a second board shows the same cells as `free`, if one does.
    pub second_pane: Option<emath::Rect>,
    /// Whether cells are hexagons, with each row half a cell to the left of the one above.
    pub is_hexagonal: bool,
}

impl Default for View {
    fn default() -> Self {
        let window = emath::Rect::from_min_size(Pos2::ZERO, Vec2::new(1280.0, 720.0));
        Self {
            cell: Cell::default(),
            fraction: DVec2::splat(0.5),
            zoom: 16.0,
            window,
            free: window,
            pixels_per_point: 1.0,
            is_laid_out: false,
            covered: [0.0; 2],
            captioned: 0.0,
            second_pane: None,
            is_hexagonal: false,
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
        let mut cells =
            self.fraction + self.upright(wide(point - self.window.center())) / self.zoom;
        if self.is_hexagonal {
            // The cells of a row lie where its middle line crosses the slanting columns.
            cells.x += (cells.y.floor() + 0.5 - cells.y) / 2.0;
        }
        moved(self.cell, cells.floor())
    }

    /// Where the top-left corner of `cell` is. Far off screen, the result is capped.
    pub fn screen_from_cell(&self, cell: Cell) -> Pos2 {
        self.screen_from_offset(self.slanted(self.offset_to(cell)))
    }

    /// Where `point` is. Far off screen, the result is capped.
    pub fn screen_from_point(&self, point: Point) -> Pos2 {
        let offset = self.offset_to(point.cell()) + DVec2::from(point.fraction()) + 0.5;
        self.screen_from_offset(self.slanted(offset))
    }

    /// How far so many cells to the right and down are on the screen.
    pub fn screen_from_way(&self, (dx, dy): (i64, i64)) -> Vec2 {
        let points = self.slanted(DVec2::new(dx as f64, dy as f64)) * self.zoom;
        Vec2::new(points.x as f32, points.y as f32)
    }

    /// The upright box round `area`.
    pub fn screen_from_rect(&self, area: Rect) -> emath::Rect {
        let (first, last) = (self.offset_to(area.top_left()), self.offset_to(area.bottom_right()));
        let (mut min, mut max) = (self.slanted(first), self.slanted(last + 1.0));
        if self.is_hexagonal {
            min.x = first.x - (last.y + 0.5) / 2.0;
            max.x = last.x + 1.0 - (first.y + 0.5) / 2.0;
        }
        emath::Rect::from_min_max(self.screen_from_offset(min), self.screen_from_offset(max))
    }

    /// The corners, clockwise, of the part of `area` that is near the window.
    pub fn corners(&self, area: Rect) -> Option<[Pos2; 4]> {
        let near = area.intersection(self.cells_under(self.window.expand(30.0)))?;
        let (min, max) =
            (self.offset_to(near.top_left()), self.offset_to(near.bottom_right()) + 1.0);
        let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        Some(corners.map(|corner| self.screen_from_offset(self.slanted(corner))))
    }

    /// The cells in the window.
    pub fn visible(&self) -> Rect {
        self.cells_under(self.window)
    }

    /// The cells that no panel covers.
    pub fn uncovered(&self) -> Rect {
        self.cells_under(self.free)
    }

    pub fn cells_under(&self, part: emath::Rect) -> Rect {
        let cells = Rect::new(self.cell_from_screen(part.min), self.cell_from_screen(part.max));
        // A hexagon's tips reach into the rows beside it.
        cells.grown(self.is_hexagonal.into())
    }

    /// How far the second pane is from the first, and the corner at which its part of the window starts.
    pub fn split(&self) -> Option<(Vec2, Pos2)> {
        let (second, between) = (self.second_pane?, |a: f32, b: f32| a.midpoint(b));
        let corner = match second.left() > self.free.left() {
            true => Pos2::new(between(self.free.right(), second.left()), 0.0),
            false => Pos2::new(0.0, between(self.free.bottom(), second.top())),
        };
        Some((second.min - self.free.min, corner))
    }

    /// Whether all of `area` is in sight, clear of panels and cards.
    pub fn shows(&self, area: Rect) -> bool {
        self.room().contains_rect(self.screen_from_rect(area))
    }

    /// Lays the cells out as `rule` has them.
    pub fn suit(&mut self, rule: &Rule) {
        self.is_hexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
    }

    /// The same view, with square cells.
    pub fn squared(&self) -> Self {
        Self { is_hexagonal: false, ..self.clone() }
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
        self.shift(-self.upright(wide(points)) / self.zoom);
    }

    /// Moves the view across the board by so many `cells`.
    pub fn pan(&mut self, cells: (f64, f64)) {
        self.shift(cells.into());
    }

    /// Zooms by `factor`, and keeps what is under `anchor` there.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f64) {
        let before = self.zoom;
        self.set_zoom(before * factor);
        self.shift(
            self.upright(wide(anchor - self.window.center())) * (1.0 / before - 1.0 / self.zoom),
        );
    }

    /// The view that shows `area` in the middle of the uncovered part, at `closest` zoom or less.
    pub fn fitted(&self, area: Rect, closest: f64) -> Self {
        let size = DVec2::new(area.width() as f64, area.height() as f64);
        let size = self.slanted(size * DVec2::new(1.0, -1.0)).abs();
        let mut view = Self { cell: area.centre(), ..self.clone() };
        view.fraction = DVec2::new((area.width() % 2) as f64, (area.height() % 2) as f64) / 2.0;
        view.set_zoom((0.85 * wide(self.room().size()) / size).min_element().min(closest));
        view.drag(self.room().center() - self.window.center());
        view
    }

    /// The view with `camera` in the middle of the uncovered part. Where that is small, it is
    /// further away, so that a phone shows what a larger screen does.
    pub fn framed(&self, camera: Camera) -> Self {
        let mut view = self.clone();
        view.look_at(Camera::new(camera.x, camera.y, camera.zoom * self.frame_scale()));
        view.drag(self.room().center() - self.window.center());
        view
    }

    /// The reverse of [`View::framed`].
    pub fn frame(&self) -> Camera {
        let Cell { x, y } = self.cell_from_screen(self.room().center());
        Camera::new(x, y, self.zoom / self.frame_scale())
    }

    fn frame_scale(&self) -> f64 {
        (self.room().size() / FRAME).min_elem().clamp(0.05, 1.0).into()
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
    fn room(&self) -> emath::Rect {
        let (top, bottom) = (self.covered[0], self.covered[1].max(self.captioned));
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

    /// A way across the board, as it lies on the screen.
    fn slanted(&self, way: DVec2) -> DVec2 {
        if self.is_hexagonal { DVec2::new(way.x - way.y / 2.0, way.y * ROW_PITCH) } else { way }
    }

    /// The reverse of [`View::slanted`].
    fn upright(&self, way: DVec2) -> DVec2 {
        let rows = way.y / ROW_PITCH;
        if self.is_hexagonal { DVec2::new(way.x + rows / 2.0, rows) } else { way }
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
