//! A plain picture, in which a cell is a whole number of pixels and a pixel is one shade of one state.
//! Cells are rounded squares or hexagons close up, and shades of density from afar.

use std::iter::repeat_n;

use vivarium_engine::annotations::Point;
use vivarium_engine::raster::Raster;
use vivarium_engine::{Cell, Pattern, Rect};

use super::shades::opacity;

pub const MAX_PIXELS_PER_CELL: u64 = 48;
/// Smaller cells are plain squares with no gap.
const MIN_SPRITE_SIDE: usize = 5;
/// Dead cells show faintly, so that motion is visible when the camera follows a spaceship.
const DEAD_SHADE: f32 = 12.0;

/// Pixels, row by row, each from 0 for the background to 255 for a live cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Each pixel's shade.
    pub shades: Vec<u8>,
    /// The state that each pixel shows, or nothing if no cell is above state 1.
    pub states: Vec<u8>,
}

/// An area at a scale.
pub struct Canvas {
    area: Rect,
    /// A texel is 2^scale cells a side.
    scale: u32,
    /// A texel's side in pixels.
    zoom: usize,
    /// How much of each of a texel's pixels it covers.
    sprite: Vec<f32>,
    /// Whether each row stands half a texel to the left of the one above.
    is_hexagonal: bool,
    raster: Raster,
    /// The raster before that, and the pan with which the last one was drawn.
    earlier: Raster,
    drawn_pan: Option<(usize, usize)>,
}

impl Canvas {
    /// The largest view of `area` that fits in `size` pixels, which is at least 32.
    pub fn new(area: Rect, size: u32, is_hexagonal: bool) -> Self {
        let longer = |scale| {
            let [columns, rows] = texels(area, scale);
            rows.max(columns + if is_hexagonal { rows / 2 } else { 0 })
        };
        let scale = (0..59).find(|&scale| longer(scale) <= size.into()).unwrap_or(59);
        let zoom = (u64::from(size) / longer(scale)).clamp(1, MAX_PIXELS_PER_CELL) as usize;
        let coverage = if is_hexagonal { hexagon_coverage } else { coverage };
        let sprite = (0..zoom * zoom).map(|at| coverage(at % zoom, at / zoom, zoom)).collect();
        let (raster, earlier) = Default::default();
        Self { area, scale, zoom, sprite, is_hexagonal, raster, earlier, drawn_pan: None }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        let [width, height] = texels(self.area, self.scale).map(|it| it as usize * self.zoom);
        [width + self.indent(0), height]
    }

    /// The memory that it takes to draw and encode one picture, apart from the file.
    pub fn working_bytes(&self, has_states: bool, is_painted: bool) -> usize {
        let ([width, height], states) = (self.size(), usize::from(has_states));
        let [columns, rows] = texels(self.area, self.scale).map(|count| count as usize + 16);
        // A painting has colours and one shape's mask.
        let per_pixel = 2 + states + if is_painted { 3 + 1 } else { 0 };
        width * height * per_pixel + columns * rows * (2 + states)
    }

    /// The pixels before the first texel of a row.
    fn indent(&self, row: usize) -> usize {
        let below = (texels(self.area, self.scale)[1] as usize).saturating_sub(row + 1);
        if self.is_hexagonal { below * self.zoom / 2 } else { 0 }
    }

    /// Pixels to a cell, or 1 if a cell is no larger than a pixel.
    pub fn zoom(&self) -> usize {
        self.zoom
    }

    /// Pixels to a cell, however few.
    pub fn pixels_per_cell(&self) -> f64 {
        self.zoom as f64 / (1u64 << self.scale) as f64
    }

    /// Where [`Canvas::draw`] puts `point`, in pixels from the top-left corner.
    pub fn place(&self, point: Point, pan: (usize, usize)) -> [f64; 2] {
        let first = self.area.top_left();
        let [left, top] = [first.x, first.y].map(|at| at >> self.scale << self.scale);
        let (x, y) = point.offset_from(Cell::new(left, top));
        let [x, y] = [x, y].map(|cells| (cells + 0.5) * self.pixels_per_cell());
        let below = self.size()[1] as f64 - self.zoom as f64 / 2.0 - y;
        let indent = if self.is_hexagonal { below / 2.0 } else { 0.0 };
        [x + indent - pan.0 as f64, y - pan.1 as f64]
    }

    /// Draws the area, panned right and down by fewer pixels than [`Canvas::zoom`].
    pub fn draw(&mut self, pattern: &Pattern, pan: (usize, usize)) -> Image {
        let [width, height] = self.size();
        let (mut shades, mut states) = (Vec::with_capacity(width * height), Vec::new());
        self.forget();
        self.draw_changes(pattern, pan, |_, row, its_states| {
            shades.extend_from_slice(row);
            states.reserve_exact((its_states.len() * height).saturating_sub(states.len()));
            states.extend_from_slice(its_states);
        });
        Image { width, height, shades, states }
    }

    /// Makes the next [`Canvas::draw_changes`] give every row.
    pub fn forget(&mut self) {
        self.drawn_pan = None;
    }

    /// Gives the number, shades and states of each row of pixels that may differ from the last time.
    pub fn draw_changes(
        &mut self,
        pattern: &Pattern,
        pan: (usize, usize),
        mut put: impl FnMut(usize, &[u8], &[u8]),
    ) {
        let is_in_place = self.drawn_pan.replace(pan) == Some(pan);
        if is_in_place {
            std::mem::swap(&mut self.raster, &mut self.earlier);
        }
        let (first, last) = (self.area.top_left(), self.area.bottom_right());
        let overhang = Cell::new(last.x + i64::from(pan.0 > 0), last.y + i64::from(pan.1 > 0));
        let seen = Rect::new(first, overhang);
        self.raster.reset(seen, self.scale);
        self.raster.add_pattern(&pattern.cropped(seen));

        let corner = self.raster.corner();
        let left = ((first.x >> self.scale) - (corner.x >> self.scale)) as usize;
        let top = ((first.y >> self.scale) - (corner.y >> self.scale)) as usize;
        let [width, height] = self.size();
        let (stride, zoom) = (self.raster.size().0, self.zoom);
        let columns = texels(seen, self.scale)[0] as usize;
        let (mut shades, mut states, end) = (Vec::new(), Vec::new(), pan.0 + width);
        for row in 0..(pan.1 + height).div_ceil(zoom) {
            let start = (top + row) * stride + left;
            let [(texels, texel_states), earlier] = [&self.raster, &self.earlier].map(|raster| {
                let texels = raster.texels().get(start..start + columns).unwrap_or_default();
                (texels, raster.states().get(start..start + columns).unwrap_or_default())
            });
            if is_in_place && (texels, texel_states) == earlier {
                continue;
            }
            if !self.raster.states().is_empty() {
                states.clear();
                states.resize(self.indent(row), 1);
                for (&texel, &state) in texels.iter().zip(texel_states) {
                    states.extend(repeat_n(if texel > 0 { state } else { 1 }, zoom));
                }
                states.resize(end, 1);
            }
            for y in (row * zoom).max(pan.1)..((row + 1) * zoom).min(pan.1 + height) {
                shades.clear();
                shades.resize(self.indent(row), 0);
                let sprite = &self.sprite[y % zoom * zoom..][..zoom];
                for shade in texels.iter().map(|&texel| self.shade(texel)) {
                    shades.extend(sprite.iter().map(|coverage| (shade * coverage) as u8));
                }
                shades.resize(end, 0);
                put(y - pan.1, &shades[pan.0..], states.get(pan.0..).unwrap_or_default());
            }
        }
    }

    fn shade(&self, texel: u16) -> f32 {
        match texel {
            0 if self.zoom >= MIN_SPRITE_SIDE => DEAD_SHADE,
            _ => opacity(texel),
        }
    }
}

/// The columns and rows of texels that `area` touches.
fn texels(area: Rect, scale: u32) -> [u64; 2] {
    let (first, last) = (area.top_left(), area.bottom_right());
    [(first.x, last.x), (first.y, last.y)].map(|(a, b)| (b >> scale).abs_diff(a >> scale) + 1)
}

/// How much of pixel (`x`, `y`) a rounded square covers, in a cell of `side` pixels.
fn coverage(x: usize, y: usize, side: usize) -> f32 {
    if side < MIN_SPRITE_SIDE {
        return 1.0;
    }
    let gap = 1 + side / 16;
    let half = (side - gap) as f32 / 2.0;
    let radius = half * 0.4;
    let beyond =
        |at: usize| ((at as f32 + 0.5 - (gap / 2) as f32 - half).abs() - half + radius).max(0.0);
    (radius + 0.5 - beyond(x).hypot(beyond(y))).clamp(0.0, 1.0)
}

/// The same for a hexagon that stands on a corner.
fn hexagon_coverage(x: usize, y: usize, side: usize) -> f32 {
    if side < MIN_SPRITE_SIDE {
        return 1.0;
    }
    let half = side as f32 / 2.0;
    let [across, down] = [x, y].map(|at| (at as f32 + 0.5 - half).abs());
    (0.88 * half + 0.5 - across.max(0.5 * across + 0.866 * down)).clamp(0.0, 1.0)
}
