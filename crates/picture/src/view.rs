//! Where the board lies in a frame, at any zoom.

use vivarium_engine::annotations::Point;
use vivarium_engine::{Camera, Cell, Rect};

use super::painting::Place;

/// From one row of hexagons to the next, in widths of a hexagon.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;
const ZOOM_RANGE: (f64, f64) = (1.0 / (1u64 << 59) as f64, 4096.0);
/// In a larger frame than this, text and lines grow with the frame.
const USUAL_SIZE: [f64; 2] = [1280.0, 720.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In pixels.
    pub size: [usize; 2],
    pub is_hexagonal: bool,
    /// The middle of the frame is `offset` cells from the top-left corner of `cell`. Together they
    /// are as exact at 10^15 as at 0.
    cell: Cell,
    offset: [f64; 2],
    /// Pixels to a cell.
    zoom: f64,
}

impl View {
    /// A view of the origin, at a pixel a cell.
    pub fn new(size: [usize; 2], is_hexagonal: bool) -> Self {
        Self { size, is_hexagonal, cell: Cell::default(), offset: [0.0; 2], zoom: 1.0 }
    }

    /// With `area` in the middle, as large as fits in `room` pixels but no closer than `closest`.
    pub fn fitted(self, area: Rect, room: [f64; 2], closest: f64) -> Self {
        let (width, height) = (area.width(), area.height());
        let [across, down] = self.slanted([width as f64, -(height as f64)]);
        let zoom = (room[0] / across).min(room[1] / -down).min(closest);
        let (x, y) = area.top_left().wide();
        let cell = Cell::clamped(x + i128::from(width / 2), y + i128::from(height / 2));
        Self { cell, offset: [width, height].map(|it| (it % 2) as f64 / 2.0), ..self }.zoomed(zoom)
    }

    pub fn looking_at(self, Camera { x, y, zoom }: Camera) -> Self {
        Self { cell: Cell::new(x, y), offset: [0.5; 2], ..self }.zoomed(zoom)
    }

    fn zoomed(self, zoom: f64) -> Self {
        Self { zoom: zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1), ..self }
    }

    /// Moved right and down by `whole` cells and by `more`.
    pub fn moved(self, whole: (i64, i64), more: [f64; 2]) -> Self {
        let offset = [0, 1].map(|axis| self.offset[axis] + more[axis]);
        let along =
            |at: i64, by: i64, more: f64| i128::from(at) + i128::from(by) + more.floor() as i128;
        let cell = Cell::clamped(
            along(self.cell.x, whole.0, offset[0]),
            along(self.cell.y, whole.1, offset[1]),
        );
        Self { cell, offset: offset.map(|it| it - it.floor()), ..self }
    }

    /// With the board so many pixels further up.
    pub fn raised(self, pixels: f64) -> Self {
        self.moved((0, 0), self.upright([0.0, pixels / self.zoom]))
    }

    /// A `share` of the way to `goal`. The zoom changes by a steady factor, and the board slides
    /// across the frame at a steady speed.
    pub fn towards(self, goal: Self, share: f64) -> Self {
        if share >= 1.0 {
            return goal;
        }
        let ratio = self.zoom / goal.zoom;
        let is_level = ratio.ln().abs() < 1e-6;
        let gone = if is_level { share } else { (ratio.powf(share) - 1.0) / (ratio - 1.0) };
        let corner = self.way_to(goal.cell);
        let way = [0, 1].map(|axis| (corner[axis] + goal.offset[axis]) * gone);
        self.moved((0, 0), way).zoomed(self.zoom / ratio.powf(share))
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// How many times their usual size text and lines are.
    pub fn magnification(&self) -> f32 {
        let [across, down] = [0, 1].map(|axis| self.size[axis] as f64 / USUAL_SIZE[axis]);
        across.min(down).max(1.0) as f32
    }

    /// The level of detail: 2^scale cells make a texel of at least one pixel.
    pub fn scale(&self) -> u32 {
        (-self.zoom.log2()).ceil().max(0.0) as u32
    }

    /// A texel's side in pixels.
    pub fn texel(&self) -> f64 {
        self.zoom * f64::from(self.scale()).exp2()
    }

    /// The cells that show, and those within `margin` pixels of them.
    pub fn visible(&self, margin: f64) -> Rect {
        let half = self.size.map(|side| (side as f64 / 2.0 + margin) / self.zoom);
        let [x, y] = self.upright(half).map(|cells| cells.ceil() as i128 + 1);
        let middle = self.cell.wide();
        Rect::new(
            Cell::clamped(middle.0 - x, middle.1 - y),
            Cell::clamped(middle.0 + x, middle.1 + y),
        )
    }

    /// The cells from the middle of the frame to the top-left corner of `cell`.
    pub fn way_to(&self, cell: Cell) -> [f64; 2] {
        let ((x, y), from) = (cell.wide(), self.cell.wide());
        [(x - from.0) as f64 - self.offset[0], (y - from.1) as f64 - self.offset[1]]
    }

    pub fn place(&self, point: Point) -> Place {
        let (x, y) = point.offset_from(self.cell);
        self.place_of_way([x + 0.5 - self.offset[0], y + 0.5 - self.offset[1]])
    }

    /// The place that is so many cells from the middle of the frame.
    pub fn place_of_way(&self, cells: [f64; 2]) -> Place {
        let way = self.slanted(cells);
        [0, 1].map(|axis| self.size[axis] as f64 / 2.0 + way[axis] * self.zoom)
    }

    /// Turns a way along columns and rows into one across and down the frame.
    pub fn slanted(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self.is_hexagonal { [x - y / 2.0, y * ROW_PITCH] } else { [x, y] }
    }

    /// The reverse of [`View::slanted`].
    pub fn upright(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self.is_hexagonal { [x + y / ROW_PITCH / 2.0, y / ROW_PITCH] } else { [x, y] }
    }
}
