//! Turns grids of texels into instanced sprites.
//!
//! Close up, a sprite is one cell. Once a cell is under a few pixels, a sprite is a block of
//! 4 × 4 texels, and further out each texel stands for many cells. So the list never holds more
//! than about one sprite for every 16 pixels, whatever is in the universe.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bytemuck::{Pod, Zeroable};
use vivarium_picture::icons::{Paint, Part};
use vivarium_picture::shades::{for_each_block, for_each_texel};

/// One instance. The layout matches `Sprite` in `board.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    /// In texels from [`Frame::origin`].
    corner: [f32; 2],
    kind: u32,
    low: [u8; 4],
    high: [u8; 4],
    data: [u32; 4],
}

const BACKDROP: u32 = 0;
const CELL: u32 = 1;
const BLOCK: u32 = 2;
const BLOCK_OF_STATES: u32 = 3;
/// One colour of a part of an icon. Its `high` starts with the icon's side.
const ICON: u32 = 5;
/// Added to the kind of a sprite in the second pane.
const SECOND_PANE: u32 = 256;

/// What all of a frame's sprites share. The layout matches `Frame` in `board.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    pub window: [f32; 2],
    pub origin: [f32; 2],
    pub edges: [f32; 4],
    pub grid_phase: [f32; 2],
    pub texel: f32,
    pub pixels_per_point: f32,
    /// How far the second pane is from the first, and the corner at which it starts.
    pub split: [f32; 4],
    pub is_hexagonal: u32,
    /// How opaque a sprite's glow is at its middle.
    pub glow: f32,
    pub padding: [u32; 2],
    /// The colour of each state.
    pub states: [[u8; 4]; 256],
}

impl Default for Frame {
    fn default() -> Self {
        Self::zeroed()
    }
}

/// Everything on the board this frame, back to front.
#[derive(Resource, Default)]
pub struct Sprites {
    pub frame: Frame,
    pub list: Vec<Sprite>,
    /// The sprites that are drawn twice: first large and soft, and then as they are.
    pub glowing: Range<u32>,
}

/// A picture of one kind of thing, such as live cells or trails.
pub struct Layer<'a> {
    /// A byte for each texel: 0 is clear, and the rest run from one colour to the other.
    pub shades: &'a [u8],
    /// Columns and rows are multiples of 4.
    pub columns: usize,
    /// Where the first texel is drawn.
    pub offset: [f32; 2],
    pub colours: [Color32; 2],
    /// From 0 to 1, for cells that grow in and shrink away.
    pub size: f32,
}

impl Sprites {
    /// Under this many points to a cell, soft corners would not show.
    const SMALLEST_CELL: f32 = 4.0;

    /// Starts a frame with the grid's lines and edge.
    pub fn begin(&mut self, frame: Frame, lines: Color32, edge: Color32) {
        self.frame = frame;
        self.list.clear();
        let [low, high] = [lines, edge].map(|colour| colour.to_srgba_unmultiplied());
        self.list.push(Sprite { kind: BACKDROP, low, high, ..Sprite::zeroed() });
    }

    /// Marks the first of the sprites that may glow.
    pub fn begin_glow(&mut self) {
        self.glowing.start = self.list.len() as u32;
    }

    /// Makes the sprites since then glow. It weakens as they fill the window, where it would be
    /// hidden and slow to draw.
    pub fn glow(&mut self, strength: f32) {
        let (start, end) = (self.glowing.start, self.list.len() as u32);
        let side = self.frame.texel * if self.is_close_up() { 1.0 } else { 4.0 };
        let cover = (end - start) as f32 * side * side / self.frame.window.iter().product::<f32>();
        self.frame.glow = strength * (2.0 - 8.0 * cover).clamp(0.0, 1.0);
        self.glowing.end = if self.frame.glow > 0.0 { end } else { start };
    }

    /// Gives the second pane a grid like the first's, and whatever `draw` adds.
    pub fn in_second_pane(&mut self, draw: impl FnOnce(&mut Self)) {
        let start = self.list.len();
        self.list.extend_from_within(..start.min(1));
        draw(self);
        self.list[start..].iter_mut().for_each(|sprite| sprite.kind += SECOND_PANE);
    }

    /// How many of the sprites are in the second pane.
    pub fn second_pane_count(&self) -> usize {
        self.list.iter().filter(|sprite| sprite.kind >= SECOND_PANE).count()
    }

    /// Whether each cell gets a sprite of its own.
    pub fn is_close_up(&self) -> bool {
        self.frame.texel >= Self::SMALLEST_CELL * self.frame.pixels_per_point
    }

    pub fn add(&mut self, layer: &Layer) {
        if !self.is_close_up() {
            return self.add_blocks(layer, BLOCK);
        }
        let [low, high] = layer.colours.map(|colour| colour.to_srgba_unmultiplied().map(u32::from));
        self.add_cells(layer, |shade| {
            let shade = u32::from(shade);
            std::array::from_fn(|i| ((low[i] * (255 - shade) + high[i] * shade) / 255) as u8)
        });
    }

    /// Adds a layer whose shades are states, in the frame's colours for them.
    pub fn add_states(&mut self, layer: &Layer) {
        let palette = self.frame.states;
        match self.is_close_up() {
            true => self.add_cells(layer, |state| palette[usize::from(state)]),
            false => self.add_blocks(layer, BLOCK_OF_STATES),
        }
    }

    /// Adds a layer whose shades are states, as their `icons`, which have this `side`.
    pub fn add_icons(&mut self, layer: &Layer, (side, icons): (usize, &[Vec<Part>])) {
        for_each_texel(layer.shades, layer.columns, &mut |cell, state| {
            let [red, green, blue, _] = self.frame.states[usize::from(state)];
            for part in &icons[usize::from(state).min(icons.len()) - 1] {
                let corner = [0, 1].map(|axis| cell[axis] + part.corner[axis] as f32 / side as f32);
                let low = match part.paint {
                    Paint::Shade(opacity) => [red, green, blue, opacity],
                    Paint::Colour([red, green, blue]) => [red, green, blue, 255],
                };
                let (high, data) = ([side as u8; 4], bytemuck::cast(part.pixels));
                self.list.push(Sprite { corner, kind: ICON, low, high, data });
            }
        });
    }

    fn add_cells(&mut self, layer: &Layer, colour_of: impl Fn(u8) -> [u8; 4]) {
        let data = [(layer.size * 255.0) as u32, 0, 0, 0];
        for_each_texel(layer.shades, layer.columns, &mut |[x, y], shade| {
            let (corner, colour) = ([layer.offset[0] + x, layer.offset[1] + y], colour_of(shade));
            self.list.push(Sprite { corner, kind: CELL, low: colour, high: colour, data });
        });
    }

    fn add_blocks(&mut self, layer: &Layer, kind: u32) {
        let [low, high] = layer.colours.map(|colour| colour.to_srgba_unmultiplied());
        for_each_block(layer.shades, layer.columns, &mut |[x, y], data| {
            let corner = [layer.offset[0] + x, layer.offset[1] + y];
            self.list.push(Sprite { corner, kind, low, high, data });
        });
    }
}
