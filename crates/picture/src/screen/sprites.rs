//! Cells and their glow, in the shapes that the game's `board.wgsl` gives them.

use std::ops::Range;

use vivarium_engine::Cell;
use vivarium_engine::annotations::Colour;

use super::light::{LIGHT, OPAQUE};
use crate::shades::{for_each_block, for_each_texel};
use crate::view::{ROW_PITCH, View};

/// Under this many pixels to a cell, soft corners would not show.
const SMALLEST_CELL: f32 = 4.0;
/// The most that a glow is wider than its cell, in pixels at the usual size.
pub const WIDEST_GLOW: f32 = 56.0;

/// One kind of thing, such as live cells or trails.
pub struct Layer {
    /// A byte for each texel, where 0 is clear.
    pub shades: Vec<u8>,
    /// The colour of each shade, and its opacity from 0 to 1.
    pub colours: Box<[(Colour, f32); 256]>,
    /// A cell's width, as a share of the usual one.
    pub size: f32,
}

/// Draws layers whose texels are those of one raster.
pub struct Sprites<'a> {
    pixels: &'a mut [Colour],
    view: &'a View,
    columns: usize,
    /// A texel's side in pixels.
    texel: f32,
    /// Where the first texel starts, and the way from one row to the next.
    origin: [f32; 2],
    down: [f32; 2],
}

impl<'a> Sprites<'a> {
    /// For a raster that starts at `corner` and has so many `columns`.
    pub fn new(pixels: &'a mut [Colour], view: &'a View, corner: Cell, columns: usize) -> Self {
        let origin = view.place_of_way(view.way_to(corner)).map(|it| it as f32);
        let down = view.slanted([0.0, view.texel()]).map(|it| it as f32);
        Self { pixels, view, columns, texel: view.texel() as f32, origin, down }
    }

    pub fn draw(&mut self, layer: &Layer) {
        let (is_close_up, half) = (self.is_close_up(), (0.47 * self.texel - 0.15) * layer.size);
        let radius = 0.42 * half;
        let rounded_square = |x: f32, y: f32| {
            let [x, y] = [x, y].map(|way| way.abs() - (half - radius));
            let from_core = if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) };
            0.5 + radius - from_core
        };
        for_each_texel(&layer.shades, self.columns, &mut |[x, y], shade| {
            let (middle, ink) = (self.place([x + 0.5, y + 0.5]), layer.colours[usize::from(shade)]);
            if !is_close_up {
                self.fill(middle, ink);
            } else if self.view.is_hexagonal {
                let reach = (half + 0.5) / ROW_PITCH as f32;
                self.paint(middle, reach, ink, |x, y| 0.5 + half - hexagon(x, y));
            } else {
                self.paint(middle, half + 0.5, ink, rounded_square);
            }
        });
    }

    /// Draws the layers' sprites large and soft. The glow weakens as they fill the frame, where it
    /// would be hidden and slow to draw.
    pub fn glow(&mut self, layers: &[Layer], strength: f32) {
        let side = self.texel * if self.is_close_up() { 1.0 } else { 4.0 };
        let mut count = 0.0;
        layers.iter().for_each(|layer| self.for_each_sprite(layer, &mut |_, _| count += 1.0));
        let cover = count * side * side / self.pixels.len() as f32;
        let strength = strength * (2.0 - 8.0 * cover).clamp(0.0, 1.0);
        let reach = (side + (2.4 * side).min(WIDEST_GLOW * self.view.magnification())) / 2.0;
        let inverse = (reach * reach).recip();
        for layer in layers.iter().filter(|_| strength > 0.0) {
            let mut sprites = Vec::new();
            self.for_each_sprite(layer, &mut |middle, ink| sprites.push((middle, ink)));
            for (middle, (colour, opacity)) in sprites {
                self.paint(self.place(middle), reach, (colour, opacity * strength), |x, y| {
                    let nearness = 1.0 - (x * x + y * y) * inverse;
                    nearness * nearness * nearness
                });
            }
        }
    }

    /// Visits the middle and the colour of each cell, or from afar of each block of 4 × 4 texels.
    fn for_each_sprite(&self, layer: &Layer, visit: &mut dyn FnMut([f32; 2], (Colour, f32))) {
        if self.is_close_up() {
            return for_each_texel(&layer.shades, self.columns, &mut |corner, shade| {
                let (colour, opacity) = layer.colours[usize::from(shade)];
                visit(corner.map(|it| it + 0.5), (colour, opacity * layer.size));
            });
        }
        for_each_block(&layer.shades, self.columns, &mut |corner, rows| {
            let rows = rows.map(u32::to_le_bytes);
            let lit = rows.as_flattened().iter().filter(|shade| **shade > 0);
            let (count, most) =
                lit.fold((0.0f32, 0), |(count, most), &it| (count + 1.0, it.max(most)));
            let (colour, opacity) = layer.colours[usize::from(most)];
            visit(corner.map(|it| it + 2.0), (colour, opacity * (count / 16.0).sqrt()));
        });
    }

    fn is_close_up(&self) -> bool {
        self.texel >= SMALLEST_CELL * self.view.magnification()
    }

    fn place(&self, [column, row]: [f32; 2]) -> [f32; 2] {
        let [left, top] = self.origin;
        [left + column * self.texel + row * self.down[0], top + row * self.down[1]]
    }

    /// The pixels along an axis whose middles are within `reach` of `middle`.
    fn span(&self, axis: usize, middle: f32, reach: f32) -> Range<usize> {
        let edge = |at: f32| ((at + 0.5) as u32 as usize).min(self.view.size[axis]);
        edge(middle - reach)..edge(middle + reach)
    }

    /// Fills a texel with no gap round it.
    fn fill(&mut self, [x, y]: [f32; 2], (colour, opacity): (Colour, f32)) {
        let (columns, light) = (self.span(0, x, self.texel / 2.0), &*LIGHT);
        for row in self.span(1, y, self.down[1].max(1.0) / 2.0) {
            for pixel in &mut self.pixels[row * self.view.size[0]..][columns.clone()] {
                *pixel = if opacity < 1.0 { light.mixed(*pixel, colour, opacity) } else { colour };
            }
        }
    }

    /// Paints a shape. `cover` says how much of a pixel it covers, by the way from its `middle`.
    fn paint(
        &mut self,
        middle: [f32; 2],
        reach: f32,
        (colour, opacity): (Colour, f32),
        cover: impl Fn(f32, f32) -> f32,
    ) {
        let (columns, light) = (self.span(0, middle[0], reach), &*LIGHT);
        let (linear, opacity) = (light.linear(colour), opacity * OPAQUE as f32);
        let left = columns.start as f32 + 0.5 - middle[0];
        for row in self.span(1, middle[1], reach) {
            let (mut x, y) = (left, row as f32 + 0.5 - middle[1]);
            for pixel in &mut self.pixels[row * self.view.size[0]..][columns.clone()] {
                match (cover(x, y).min(1.0) * opacity) as i32 {
                    ..=0 => {}
                    share if share as u32 >= OPAQUE => *pixel = colour,
                    share => *pixel = light.covered(*pixel, linear, share as u32),
                }
                x += 1.0;
            }
        }
    }
}

/// Half the width of the hexagon about (0, 0) whose outline goes through (`x`, `y`).
pub fn hexagon(x: f32, y: f32) -> f32 {
    x.abs().max(0.5 * x.abs() + ROW_PITCH as f32 * y.abs())
}
