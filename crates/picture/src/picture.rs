//! A picture's options.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Memory, Rect};

use super::error::PictureError;
use super::look::{Colouring, Look};
use super::medium::Medium;
use super::stack::{Orbit, Stack};

/// The most pixels on a picture's longer side, unless it states them.
pub const DEFAULT_SIZE: u32 = 800;
/// The board's colour, unless a picture states one.
pub const DEFAULT_BACKGROUND: [u8; 3] = [0x10, 0x14, 0x1a];
/// A live cell's colour, unless a picture states one.
pub const DEFAULT_CELLS: [u8; 3] = [0x6e, 0xe7, 0xb7];
const MIN_SIZE: u32 = 32;
const MAX_SIZE: u32 = 4096;

/// What part of the board to draw, how large, and in which colours.
///
/// An area with more cells than pixels is shaded by density, and a lone glider stays visible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Picture {
    pub(super) area: Option<Rect>,
    pub(super) size: Size,
    pub(super) look: Look,
    pub(super) stack: Option<(Stack, Orbit)>,
    pub(super) lead_in: u32,
    #[serde(skip, default = "unlimited")]
    pub(super) memory: Memory,
}

/// Its methods keep every number in it from being NaN.
impl Eq for Picture {}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Size {
    LongerSide(u32),
    Exact([u32; 2]),
}

fn unlimited() -> Memory {
    Memory::UNLIMITED
}

impl Default for Picture {
    fn default() -> Self {
        Self::new()
    }
}

impl Picture {
    /// The whole pattern, light on dark, at up to 800 pixels a side.
    pub fn new() -> Self {
        let look = Look {
            background: DEFAULT_BACKGROUND,
            cells: DEFAULT_CELLS,
            colouring: Colouring::Plain,
            grid: None,
            glow: 0.0,
        };
        let size = Size::LongerSide(DEFAULT_SIZE);
        Self { area: None, size, look, stack: None, lead_in: 0, memory: unlimited() }
    }

    /// Draws just this area.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Sets the most pixels on the longer side, from 32 to 4,096. Cells are a whole number of
    /// pixels, so the picture may come out smaller.
    pub fn size(self, pixels: u32) -> Self {
        Self { size: Size::LongerSide(pixels), ..self }
    }

    /// Makes it exactly this many pixels, from 32 to 4,096 a side, and even for an MP4 or a WebM. The
    /// area fits in the middle at any zoom, and the board goes on round it.
    pub fn frame(self, width: u32, height: u32) -> Self {
        Self { size: Size::Exact([width, height]), ..self }
    }

    /// Sets the colours, as red, green and blue.
    pub fn colours(self, background: [u8; 3], cells: [u8; 3]) -> Self {
        Self { look: Look { background, cells, ..self.look }, ..self }
    }

    /// Colours cells by their past, which is that of the film and of its [`Picture::lead_in`].
    pub fn colouring(self, colouring: Colouring) -> Self {
        Self { look: Look { colouring, ..self.look }, ..self }
    }

    /// Draws the grid's lines in this red, green, blue and opacity, and a bounded grid's edge.
    pub fn grid(self, lines: [u8; 4]) -> Self {
        Self { look: Look { grid: Some(lines), ..self.look }, ..self }
    }

    /// Gives cells a soft glow, whose opacity at the middle is from 0, for none, to 1.
    pub fn glow(self, strength: f32) -> Self {
        let glow = if strength > 0.0 { strength.min(1.0) } else { 0.0 };
        Self { look: Look { glow, ..self.look }, ..self }
    }

    /// Runs the scene on by so many generations before the first frame, and so gives its cells ages
    /// and trails. The last 33 are enough for that.
    pub fn lead_in(self, generations: u32) -> Self {
        Self { lead_in: generations, ..self }
    }

    /// Fails if its size is outside the limits of `medium`.
    pub(super) fn check(&self, medium: Medium) -> Result<(), PictureError> {
        let sides = match self.size {
            Size::LongerSide(side) => [side; 2],
            Size::Exact(sides) => sides,
        };
        if !sides.iter().all(|side| (MIN_SIZE..=MAX_SIZE).contains(side)) {
            return Err(PictureError::Size { least: MIN_SIZE, most: MAX_SIZE });
        }
        match self.size {
            Size::Exact([width, height]) if medium.is_video() && (width | height) % 2 == 1 => {
                Err(PictureError::OddSize)
            }
            _ => Ok(()),
        }
    }
}

/// Unstable: for the game and the command line.
#[doc(hidden)]
impl Picture {
    /// Sets what the scene, the pixels, an engine and the file must all fit in.
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    /// Shows `stack` in place of the board. A film adds the generations that it passes to it.
    pub fn stack(self, stack: Stack, orbit: Orbit) -> Self {
        let numbers = [orbit.turn, orbit.tilt, orbit.zoom, orbit.shift[0], orbit.shift[1]];
        let is_usable = numbers.iter().all(|number| number.is_finite());
        let orbit = if is_usable { orbit.clamped() } else { Orbit::default() };
        Self { stack: Some((stack, orbit)), ..self }
    }
}
