//! PNG and GIF, drawn on the CPU, and cells from a PNG.

mod annotations;
mod canvas;
mod film;
mod lettering;
mod painting;
mod palette;
mod paper;
mod quantise;
pub mod tracing;

use std::io::Write;

use annotations::{Annotations, Moment};
use canvas::Canvas;
pub use canvas::Image;
pub use film::Film;
use painting::Painting;
use palette::Palette;
pub use palette::{legible, state_colours};
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Limit, Memory, Neighbourhood, Pattern, Rect, Rule, Scene};

/// The most pixels on a picture's longer side, unless it states them.
pub const DEFAULT_SIZE: u32 = 800;
/// The board's colour, unless a picture states one.
pub const DEFAULT_BACKGROUND: [u8; 3] = [0x10, 0x14, 0x1a];
/// A live cell's colour, unless a picture states one.
pub const DEFAULT_CELLS: [u8; 3] = [0x6e, 0xe7, 0xb7];
const MIN_SIZE: u32 = 32;
const MAX_SIZE: u32 = 4096;
const MAX_WIDENINGS: usize = 8;

vivarium_engine::messages! {
    /// Why a picture was not made.
    pub enum PictureError {
        Size { least: u32, most: u32 } = "picture-size":
            "a picture's size must be from {least} to {most} pixels",
        Frames { most: u32 } = "picture-frames": "a GIF must have from 1 to {most} frames",
        TooHeavy { mib: u64 } = "picture-heavy":
            "the GIF would pass the limit of {mib} MiB: make it smaller or shorter",
        NoLoop = "picture-no-loop":
            "only a still life, an oscillator or a spaceship makes a perfect loop",
        LongLoop { period: u64, most: u32 } = "picture-long-loop":
            "a loop of {period} generations would pass the limit of {most} frames",
        Stopped { limit: Limit } = "picture-stopped": "{limit}",
        Encoder { reason: String } = "picture-encoder": "the picture could not be encoded: {reason}",
        Crowded { most: u32 } = "picture-crowded":
            "the annotations would pass the limit of covering the picture {most} times over",
    }
}

impl From<Limit> for PictureError {
    fn from(limit: Limit) -> Self {
        Self::Stopped { limit }
    }
}

fn encoder_error(error: impl std::error::Error) -> PictureError {
    PictureError::Encoder { reason: error.to_string() }
}

/// What part of the board to draw, how large, and in which colours.
///
/// An area with more cells than pixels is shaded by density, and a lone glider stays visible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Picture {
    area: Option<Rect>,
    size: u32,
    background: [u8; 3],
    cells: [u8; 3],
    rule: Rule,
    memory: Memory,
}

impl Default for Picture {
    fn default() -> Self {
        Self::new()
    }
}

impl Picture {
    /// The whole pattern, light on dark, at up to 800 pixels a side.
    pub fn new() -> Self {
        Self {
            area: None,
            size: DEFAULT_SIZE,
            background: DEFAULT_BACKGROUND,
            cells: DEFAULT_CELLS,
            rule: Rule::life(),
            memory: Memory::UNLIMITED,
        }
    }

    /// Draws just this area.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Sets the most pixels on the longer side, from 32 to 4,096. Cells are a whole number of
    /// pixels, so the picture may come out smaller.
    pub fn size(self, pixels: u32) -> Self {
        Self { size: pixels, ..self }
    }

    /// Sets the colours, as red, green and blue.
    pub fn colours(self, background: [u8; 3], cells: [u8; 3]) -> Self {
        Self { background, cells, ..self }
    }

    /// Draws cells as `rule` has them: each state in a colour of its own, and as hexagons if its
    /// grid is hexagonal. A GIF takes its colours from its own rule in any case.
    pub fn rule(self, rule: &Rule) -> Self {
        Self { rule: rule.clone(), ..self }
    }

    /// Sets what the scene, the pixels, an engine and the file must all fit in.
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    /// A PNG file of `pattern`.
    pub fn png(&self, pattern: &Pattern) -> Result<Vec<u8>, PictureError> {
        finish(async |cx| self.png_async(&Scene::new(pattern.clone()), cx).await)
    }

    /// [`Picture::png`] in slices, with the scene's annotations and colours.
    #[doc(hidden)]
    pub async fn png_async(&self, scene: &Scene, cx: &JobContext) -> Result<Vec<u8>, PictureError> {
        let moment = Moment::still(scene.generation);
        let annotations = Annotations::new(&scene.guide.annotations, &[moment], cx).await;
        let mut canvas = self.canvas_with(scene.pattern.bounds(), &annotations)?;
        let has_states = scene.pattern.highest_state() > 1;
        let memory = self.memory_beside(scene)?;
        let memory = memory.less(canvas.working_bytes(has_states, !annotations.is_empty()))?;
        // At worst the file is as large as its pixels.
        let [width, height] = canvas.size();
        memory.check(width * height)?;
        let image = canvas.draw(&scene.pattern, (0, 0));
        let palette = self.palette(scene, scene.pattern.highest_state().into());
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
        let bytes = if annotations.is_empty() {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.colours());
            palette.indices(&image)
        } else {
            encoder.set_color(png::ColorType::Rgb);
            let mut painting = Painting::new(canvas.size(), palette.pixels(&image));
            annotations.paint(&mut painting, &canvas, moment, self.background, cx).await?;
            painting.pixels.into_flattened()
        };
        let mut writer = encoder.write_header().map_err(encoder_error)?;
        let mut stream = writer.stream_writer().map_err(encoder_error)?;
        for (done, rows) in (0..).step_by(8).zip(bytes.chunks(bytes.len() / image.height * 8)) {
            stream.write_all(rows).map_err(encoder_error)?;
            cx.report(done as f32 / image.height as f32);
            cx.yield_now().await;
        }
        stream.finish().and_then(|()| writer.finish()).map_err(encoder_error)?;
        Ok(file)
    }

    /// The pixels of `pattern`, before they are coloured.
    #[doc(hidden)]
    pub fn image(&self, pattern: &Pattern) -> Result<Image, PictureError> {
        Ok(self.canvas(pattern.bounds())?.draw(pattern, (0, 0)))
    }

    fn memory_beside(&self, scene: &Scene) -> Result<Memory, Limit> {
        self.memory.less(scene.pattern.working_bytes() + scene.rule.memory_bytes())
    }

    /// A canvas for the chosen area, or else for `content` and a margin.
    fn canvas(&self, content: Option<Rect>) -> Result<Canvas, PictureError> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&self.size) {
            return Err(PictureError::Size { least: MIN_SIZE, most: MAX_SIZE });
        }
        let content = content.unwrap_or(Rect::new((-3, -3), (3, 3)));
        let is_hexagonal = self.rule.neighbourhood() == Neighbourhood::Hexagonal;
        let margin = 1 + content.width().max(content.height()) / 24;
        Ok(Canvas::new(self.area.unwrap_or(content.grown(margin)), self.size, is_hexagonal))
    }

    /// [`Picture::canvas`], where the content takes in the annotations. Text takes more cells as
    /// the frame widens, so it may have to widen again.
    fn canvas_with(
        &self,
        mut content: Option<Rect>,
        annotations: &Annotations,
    ) -> Result<Canvas, PictureError> {
        let mut canvas = self.canvas(content)?;
        for _ in 0..MAX_WIDENINGS {
            let room = annotations.room(canvas.pixels_per_cell(), self.size);
            let wider = content.into_iter().chain(room).reduce(Rect::union);
            if wider == content || self.area.is_some() {
                break;
            }
            (content, canvas) = (wider, self.canvas(wider)?);
        }
        Ok(canvas)
    }

    fn palette(&self, scene: &Scene, highest_state: u16) -> Palette {
        let asked = &scene.script.colours;
        Palette::new(state_colours(&self.rule, asked, self.background, self.cells), highest_state)
    }
}
