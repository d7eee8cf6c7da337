//! A picture's options, and its PNG and GIF files.

use std::io::Write;

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{
    Limit, Memory, Neighbourhood, Options, Pattern, Rect, Rule, Scene, Simulation,
};

use super::annotations::{Annotations, Moment};
use super::canvas::{Canvas, Image};
use super::error::{PictureError, encoder_error};
use super::film::Film;
use super::palette::{Palette, state_colours};
use super::quantise::quantised;

/// The most pixels on a picture's longer side, unless it states them.
pub const DEFAULT_SIZE: u32 = 800;
/// The board's colour, unless a picture states one.
pub const DEFAULT_BACKGROUND: [u8; 3] = [0x10, 0x14, 0x1a];
/// A live cell's colour, unless a picture states one.
pub const DEFAULT_CELLS: [u8; 3] = [0x6e, 0xe7, 0xb7];
const MIN_SIZE: u32 = 32;
const MAX_SIZE: u32 = 4096;
const MAX_WIDENINGS: usize = 8;
const MAX_GIF_MIB: u64 = 128;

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

    /// A PNG file of the scene's cells and annotations. Each state has a colour of its own, and
    /// cells are hexagons under a hexagonal rule.
    pub fn png(&self, scene: &Scene) -> Result<Vec<u8>, PictureError> {
        finish(async |cx| self.png_async(scene, cx).await)
    }

    /// A GIF file of the scene as it runs, which repeats for ever.
    pub fn gif(&self, scene: &Scene, film: Film) -> Result<Vec<u8>, PictureError> {
        finish(async |cx| self.gif_async(scene, film, Options::default(), cx).await)
    }
}

/// Unstable: for the game and the command line.
#[doc(hidden)]
impl Picture {
    /// Sets what the scene, the pixels, an engine and the file must all fit in.
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    /// [`Picture::png`] in slices.
    pub async fn png_async(&self, scene: &Scene, cx: &JobContext) -> Result<Vec<u8>, PictureError> {
        let moment = Moment::still(scene.generation);
        let annotations = Annotations::new(&scene.markup.annotations, &[moment], cx).await;
        let mut canvas = self.canvas_with(scene.pattern.bounds(), &scene.rule, &annotations)?;
        let has_states = scene.pattern.highest_state() > 1;
        let memory = self.memory_beside(scene)?;
        let memory = memory.less(canvas.working_bytes(has_states, !annotations.is_empty()))?;
        // At worst the file is as large as its pixels.
        let [width, height] = canvas.size();
        memory.check(width * height)?;
        let image = canvas.draw(&scene.pattern, (0, 0));
        let palette = self.palette(scene, &scene.rule, scene.pattern.highest_state().into());
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
        let bytes = if annotations.is_empty() {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.colours());
            palette.indices(&image)
        } else {
            encoder.set_color(png::ColorType::Rgb);
            let plain = palette.pixels(&image);
            annotations.paint(plain, &canvas, moment, self.background, cx).await?.into_flattened()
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

    /// [`Picture::gif`] in slices.
    pub async fn gif_async(
        &self,
        scene: &Scene,
        film: Film,
        options: Options,
        cx: &JobContext,
    ) -> Result<Vec<u8>, PictureError> {
        let filming = self.film(scene, film, options, cx).await;
        filming.map_err(|error| match error {
            PictureError::Stopped { limit } if self.memory != Memory::UNLIMITED => {
                self.memory.restate(limit).into()
            }
            other => other,
        })
    }

    async fn film(
        &self,
        scene: &Scene,
        film: Film,
        mut options: Options,
        cx: &JobContext,
    ) -> Result<Vec<u8>, PictureError> {
        // Of what the scene leaves, a half is for the engine and its board, and a half for the GIF.
        let half = self.memory_beside(scene)?.share(2);
        if self.memory != Memory::UNLIMITED {
            options.memory_mib = options.memory_mib.min((half.free() as u64 / 3 * 2) >> 20).max(1);
        }
        let plan = film.plan(scene, &options, cx).await?;
        let content =
            if self.area.is_some() { None } else { plan.bounds(&options, half, cx).await? };
        let moments = |zoom| (0..plan.frames).map(|at| plan.moment(at, scene, zoom)).collect();
        let coarse: Vec<_> = moments(1);
        let annotations = Annotations::new(&scene.markup.annotations, &coarse, cx).await;
        let mut canvas = self.canvas_with(content, &scene.rule, &annotations)?;
        let rule = &plan.start.rule;
        let for_file =
            half.less(canvas.working_bytes(rule.states() > 2, !annotations.is_empty()))?;
        let palette = self.palette(scene, rule, rule.states() - 1);
        let [width, height] = canvas.size().map(|side| side as u16);
        let delay = film.delay();

        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.colours())
            .map_err(encoder_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encoder_error)?;
        let mut simulation = Simulation::from_scene(&plan.start, options)?;
        for (frame, moment) in (0..).zip(moments(canvas.zoom() as i64)) {
            let board = plan.next_board(frame, &mut simulation, half, cx).await?;
            // The palette is the first rule's, and a paste may bring another.
            let image = canvas.draw(&rule.with_known_states(&board), moment.pan);
            let mut picture = gif::Frame { width, height, delay, ..gif::Frame::default() };
            if annotations.is_empty() {
                picture.buffer = palette.indices(&image).into();
            } else {
                let plain = palette.pixels(&image);
                let pixels = annotations.paint(plain, &canvas, moment, self.background, cx).await?;
                let (colours, indices) = quantised(&pixels);
                (picture.palette, picture.buffer) =
                    (Some(colours.into_flattened()), indices.into());
            }
            cx.yield_now().await;
            // The file's buffer may be about to double.
            for_file.check(2 * encoder.get_ref().len() + picture.buffer.len())?;
            encoder.write_frame(&picture).map_err(encoder_error)?;
            if encoder.get_ref().len() as u64 > MAX_GIF_MIB << 20 {
                return Err(PictureError::TooHeavy { mib: MAX_GIF_MIB });
            }
            cx.report((frame + 1) as f32 / plan.frames as f32);
        }
        encoder.into_inner().map_err(encoder_error)
    }

    /// The pixels of `pattern`, before they are coloured.
    pub fn image(&self, pattern: &Pattern, rule: &Rule) -> Result<Image, PictureError> {
        Ok(self.canvas(pattern.bounds(), rule)?.draw(pattern, (0, 0)))
    }

    fn memory_beside(&self, scene: &Scene) -> Result<Memory, Limit> {
        self.memory.less(scene.pattern.working_bytes() + scene.rule.memory_bytes())
    }

    /// A canvas for the chosen area, or else for `content` and a margin.
    fn canvas(&self, content: Option<Rect>, rule: &Rule) -> Result<Canvas, PictureError> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&self.size) {
            return Err(PictureError::Size { least: MIN_SIZE, most: MAX_SIZE });
        }
        let content = content.unwrap_or(Rect::new((-3, -3), (3, 3)));
        let is_hexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
        let margin = 1 + content.width().max(content.height()) / 24;
        Ok(Canvas::new(self.area.unwrap_or(content.grown(margin)), self.size, is_hexagonal))
    }

    /// [`Picture::canvas`], where the content takes in the annotations. Text takes more cells as
    /// the frame widens, so it may have to widen again.
    fn canvas_with(
        &self,
        mut content: Option<Rect>,
        rule: &Rule,
        annotations: &Annotations,
    ) -> Result<Canvas, PictureError> {
        let mut canvas = self.canvas(content, rule)?;
        for _ in 0..MAX_WIDENINGS {
            let room = annotations.room(canvas.pixels_per_cell(), self.size);
            let wider = content.into_iter().chain(room).reduce(Rect::union);
            if wider == content || self.area.is_some() {
                break;
            }
            (content, canvas) = (wider, self.canvas(wider, rule)?);
        }
        Ok(canvas)
    }

    fn palette(&self, scene: &Scene, rule: &Rule, highest_state: u16) -> Palette {
        let asked = &scene.script.colours;
        Palette::new(state_colours(rule, asked, self.background, self.cells), highest_state)
    }
}
