//! Making a picture's file.

use std::io::Write;

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Limit, Memory, Options, Pattern, Rule, Scene};

use super::canvas::Image;
use super::error::{PictureError, encoder_error};
use super::film::Film;
use super::frames::Frames;
use super::gif_file::GifFile;
use super::layout::Layout;
use super::look::Colouring;
use super::medium::Medium;
use super::picture::Picture;
use super::plan::Plan;
use super::posterise::Posteriser;
use super::run::Run;
use super::video::{self, Format};

const MAX_GIF_MIB: u64 = 128;

impl Picture {
    /// A PNG file of the scene's cells and annotations. Each state has a colour of its own, and
    /// cells are hexagons under a hexagonal rule.
    pub fn png(&self, scene: &Scene) -> Result<Vec<u8>, PictureError> {
        finish(async |cx| self.png_async(scene, cx).await)
    }

    /// A GIF file of the scene as it runs, which repeats for ever.
    pub fn gif(&self, scene: &Scene, film: Film) -> Result<Vec<u8>, PictureError> {
        self.file(scene, film, Medium::Gif)
    }

    /// A file of any kind. An MP4 or a WebM needs `ffmpeg` on the path, and a PNG ignores `film`.
    pub fn file(&self, scene: &Scene, film: Film, medium: Medium) -> Result<Vec<u8>, PictureError> {
        finish(async |cx| self.file_async(scene, film, medium, Options::default(), cx).await)
    }
}

/// Unstable: for the game and the command line.
#[doc(hidden)]
impl Picture {
    /// [`Picture::png`] in slices.
    pub async fn png_async(&self, scene: &Scene, cx: &JobContext) -> Result<Vec<u8>, PictureError> {
        self.file_async(scene, Film::new(1, 0), Medium::Png, Options::default(), cx).await
    }

    /// [`Picture::file`] in slices.
    pub async fn file_async(
        &self,
        scene: &Scene,
        film: Film,
        medium: Medium,
        options: Options,
        cx: &JobContext,
    ) -> Result<Vec<u8>, PictureError> {
        if medium == Medium::Stl {
            let (stack, _) = self.stack.as_ref().ok_or(PictureError::NoStack)?;
            return stack.stl(cx).await.map_err(|error| PictureError::Solid { error });
        }
        self.check_request(film, medium)?;
        self.draw(scene, film, medium, options, cx).await.map_err(|error| match error {
            PictureError::Stopped { limit } if self.memory != Memory::UNLIMITED => {
                self.memory.restate(limit).into()
            }
            other => other,
        })
    }

    /// Fails at once if a number is out of range, or if ffmpeg is needed and is not there.
    pub fn check_request(&self, film: Film, medium: Medium) -> Result<(), PictureError> {
        self.check(medium)?;
        if medium.is_film() {
            film.check(medium)?;
        }
        if medium.is_video() { video::check(medium) } else { Ok(()) }
    }

    /// The pixels of `pattern`, before they are coloured.
    pub fn image(&self, pattern: &Pattern, rule: &Rule) -> Result<Image, PictureError> {
        self.check(Medium::Png)?;
        Ok(Layout::new(self, rule, Medium::Png).canvas(pattern.bounds()).draw(pattern, (0, 0)))
    }

    async fn draw(
        &self,
        scene: &Scene,
        film: Film,
        medium: Medium,
        mut options: Options,
        cx: &JobContext,
    ) -> Result<Vec<u8>, PictureError> {
        let mut memory =
            self.memory.less(scene.pattern.working_bytes() + scene.rule.memory_bytes())?;
        if medium.is_film() || self.lead_in > 0 {
            // Of what the scene leaves, a half is for the engine and its board, and a half for the file.
            memory = memory.share(2);
        }
        if self.memory != Memory::UNLIMITED {
            let mib = (memory.free() as u64 / 3 * 2) >> 20;
            options.memory_mib = options.memory_mib.min(mib).max(1);
        }
        let (first, quiet) = (self.first_scene(scene, &options, memory, cx).await?, cx.muted());
        let mut plan = match medium {
            Medium::Png => Plan::still(&first),
            _ => Plan::of_film(film, medium, &first, &options, &quiet).await?,
        };
        plan.past.get_or_insert_with(|| (scene.clone(), self.lead_in.into()));
        let mut frames = Frames::new(self, &first, plan, medium, (&options, memory), cx).await?;
        let is_in_colour = medium.is_film() || !frames.is_indexed();
        let memory = memory.less(frames.working_bytes(is_in_colour))?;
        if self.look.colouring != Colouring::Plain {
            frames.recall_past(&options, cx).await?;
        }
        let (size, frames_per_second) = (frames.size(), film.frames_per_second);
        match medium {
            Medium::Png => png(&mut frames, memory, cx).await,
            Medium::Gif => {
                let has_fades = self.look.has_fades() || self.stack.is_some();
                let exact = [self.look.background, self.look.cells];
                let posteriser = has_fades.then(|| Posteriser::new(&exact));
                gif(&mut frames, frames_per_second, posteriser, memory, cx).await
            }
            _ => {
                let format = Format { medium, size, frames: frames.count(), frames_per_second };
                video::encode(&mut frames, format, memory, cx).await
            }
        }
    }

    /// The scene after the lead-in.
    async fn first_scene(
        &self,
        scene: &Scene,
        options: &Options,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Scene, Limit> {
        let mut first = scene.clone();
        if self.lead_in > 0 {
            let mut run = Run::new(scene, options);
            first.generation = run.go_to(self.lead_in.into(), cx).await?.generation();
            (first.pattern, first.rule) = (run.pattern(memory)?, run.rule().clone());
        }
        Ok(first)
    }
}

async fn png(
    frames: &mut Frames<'_>,
    memory: Memory,
    cx: &JobContext,
) -> Result<Vec<u8>, PictureError> {
    let [width, height] = frames.size();
    // At worst the file is as large as its pixels.
    memory.check(width * height)?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    let indexed = frames.indexed();
    let bytes = if let Some((palette, indices)) = &indexed {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        indices
    } else {
        encoder.set_color(png::ColorType::Rgb);
        frames.draw(0, cx).await?;
        frames.pixels().as_flattened()
    };
    let mut writer = encoder.write_header().map_err(encoder_error)?;
    let mut stream = writer.stream_writer().map_err(encoder_error)?;
    for (done, rows) in (0..).step_by(8).zip(bytes.chunks(bytes.len() / height * 8)) {
        stream.write_all(rows).map_err(encoder_error)?;
        cx.report(done as f32 / height as f32);
        cx.yield_now().await;
    }
    stream.finish().and_then(|()| writer.finish()).map_err(encoder_error)?;
    Ok(file)
}

async fn gif(
    frames: &mut Frames<'_>,
    frames_per_second: f32,
    mut posteriser: Option<Posteriser>,
    memory: Memory,
    cx: &JobContext,
) -> Result<Vec<u8>, PictureError> {
    let (pixels, count) = (frames.size()[0] * frames.size()[1], frames.count());
    let memory = memory.less((GifFile::BYTES_A_PIXEL + 3 * posteriser.iter().len()) * pixels)?;
    let mut file = GifFile::new(frames.size(), count, frames_per_second)?;
    for frame in 0..count {
        frames.draw(frame, cx).await?;
        // The file's buffer may be about to double.
        memory.check(2 * file.len())?;
        let drawn = frames.pixels();
        file.add(frame, posteriser.as_mut().map_or(drawn, |it| it.apply(drawn)))?;
        if file.len() as u64 > MAX_GIF_MIB << 20 {
            return Err(PictureError::TooHeavy { mib: MAX_GIF_MIB });
        }
        cx.report((frame + 1) as f32 / count as f32);
        cx.yield_now().await;
    }
    file.finish()
}
