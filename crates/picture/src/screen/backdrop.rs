//! What lies behind the cells: the board's colour, the grid's lines and a bounded grid's edge.

use std::array::from_fn;

use vivarium_engine::Rect;
use vivarium_engine::annotations::Colour;

use super::light::LIGHT;
use super::sprites::hexagon;
use crate::look::Look;
use crate::view::{ROW_PITCH, View};

/// What is beyond the edge is tinted with this grey, this strongly.
const OUTSIDE: (Colour, f32) = ([128; 3], 0.14);
/// Every tenth line is heavier.
const HEAVY_SPACING: i64 = 10;

/// Fills `pixels` with the backdrop of a board whose cells are those of `grid`.
pub fn draw(pixels: &mut Vec<Colour>, view: &View, look: &Look, grid: Rect) {
    let [width, height] = view.size;
    pixels.clear();
    let Some([red, green, blue, opacity]) = look.grid else {
        return pixels.resize(width * height, look.background);
    };
    let opacity = if view.scale() == 0 { f32::from(opacity) / 255.0 } else { 0.0 };
    let lines: [Colour; 256] = from_fn(|cover| {
        LIGHT.mixed(look.background, [red, green, blue], opacity * cover as f32 / 255.0)
    });
    let outside = LIGHT.mixed(look.background, OUTSIDE.0, OUTSIDE.1);
    let rim = 2.0 * view.magnification() + 0.5;
    let colour = |cover: u8, beyond: f32| match beyond {
        ..=0.0 => lines[usize::from(cover)],
        _ if beyond >= rim => outside,
        _ => LIGHT.mixed(outside, look.cells, (rim - beyond).min(1.0)),
    };

    let axes = Axes::new(view, grid);
    let from_middle = |axis: usize, at: usize| at as f64 + 0.5 - view.size[axis] as f64 / 2.0;
    if view.is_hexagonal {
        for y in 0..height {
            let [left, down] = view.upright([from_middle(0, 0), from_middle(1, y)]);
            pixels.extend((0..width).map(|x| {
                let way = [left + x as f64, down];
                colour(axes.honeycomb(way), axes.beyond(0, way[0]).max(axes.beyond(1, down)))
            }));
        }
        return;
    }
    let line = |axis: usize, at: usize| {
        let way = from_middle(axis, at);
        (axes.cover(axis, way), axes.beyond(axis, way).max(0.0))
    };
    let columns = Vec::from_iter((0..width).map(|x| line(0, x)));
    for y in 0..height {
        let row = line(1, y);
        if y > 0 && row == line(1, y - 1) {
            pixels.extend_from_within((y - 1) * width..);
        } else {
            pixels.extend(columns.iter().map(|it| colour(it.0.max(row.0), it.1.max(row.1))));
        }
    }
}

/// The grid's lines and edges. A way is in pixels from the middle of the frame, along an axis of the
/// board.
struct Axes {
    zoom: f64,
    magnification: f32,
    /// The way to a heavy line.
    origin: [f64; 2],
    /// The ways to the first edge and to the last.
    edges: [[f64; 2]; 2],
}

impl Axes {
    fn new(view: &View, grid: Rect) -> Self {
        let (zoom, near) = (view.zoom(), view.visible(0.0).centre());
        let [first, last, way] =
            [grid.top_left(), grid.bottom_right(), near].map(|cell| view.way_to(cell));
        let past_line = [near.x, near.y].map(|at| at.rem_euclid(HEAVY_SPACING) as f64);
        Self {
            zoom,
            magnification: view.magnification(),
            origin: from_fn(|axis| (way[axis] - past_line[axis]) * zoom),
            edges: from_fn(|axis| [first[axis] * zoom, (last[axis] + 1.0) * zoom]),
        }
    }

    /// How many pixels outside the grid a way ends.
    fn beyond(&self, axis: usize, way: f64) -> f32 {
        (self.edges[axis][0] - way).max(way - self.edges[axis][1]) as f32
    }

    /// How strongly the lines across an axis show in a pixel.
    fn cover(&self, axis: usize, way: f64) -> u8 {
        let lines = |cells: f64| {
            let gap = cells * self.zoom;
            let past = (way - self.origin[axis]).rem_euclid(gap);
            self.line(past.min(gap - past) as f32, gap)
        };
        let heavy = lines(HEAVY_SPACING as f64) * self.fade(1.5, 6.0, self.zoom);
        (255.0 * heavy.max(0.5 * lines(1.0))) as u8
    }

    /// The same for the lines between hexagons, of which the nearest is in one of two rows.
    fn honeycomb(&self, way: [f64; 2]) -> u8 {
        let [x, y] = from_fn(|axis| ((way[axis] - self.origin[axis]) / self.zoom) as f32);
        // Truncation is quicker than `floor`, and the frame is less than 2^14 cells wide.
        let fraction = |cells: f32| cells - ((cells + 16_384.0) as i32 - 16_384) as f32;
        let from_row = |down: f32| hexagon(fraction(x - down / 2.0) - 0.5, down * ROW_PITCH as f32);
        let down = fraction(y - 0.5);
        let nearest = from_row(down).min(from_row(down - 1.0));
        (255.0 * 0.7 * self.line((0.5 - nearest) * self.zoom as f32, self.zoom)) as u8
    }

    /// How much of a pixel is covered by a line that is `away` from it. Lines fade as they crowd.
    fn line(&self, away: f32, gap: f64) -> f32 {
        (0.5 + 0.5 * self.magnification - away).clamp(0.0, 1.0) * self.fade(5.0, 18.0, gap)
    }

    /// Rises smoothly from 0 to 1 as `pixels` go from `least` to `most` at the usual size.
    fn fade(&self, least: f32, most: f32, pixels: f64) -> f32 {
        let share = ((pixels as f32 / self.magnification - least) / (most - least)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }
}
