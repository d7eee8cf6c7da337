//! `vivarium-cli render`: draws a pattern as a picture, or its run as a film or a solid.

mod look;
mod stacking;
mod values;

use std::path::PathBuf;

use clap::Args;
use look::Look;
use stacking::Stacking;
use values::Size;
use vivarium_engine::{JobContext, Rect, Scene, parse_generations};
use vivarium_library::replacing;
use vivarium_picture::{
    Colours, Film, Medium, Orbit, Picture, PictureError, REMEMBERED_GENERATIONS, Stack,
};

use super::input::Input;
use super::machine::Machine;
use super::output::{self, Failure};
use super::progress;

const STL_LAYERS: u16 = 64;

/// Draw a pattern as a PNG, or its run as a GIF, an MP4, a WebM or an STL solid
///
/// With no option for its length or speed, the GIF of an oscillator or spaceship is a perfect loop.
/// MP4 and WebM need ffmpeg.
#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// The file to write: FILE.png, .gif, .mp4, .webm or .stl
    #[arg(short, long, value_name = "FILE", value_parser = values::file)]
    output: (PathBuf, Medium),
    /// Replace the file even if it is read-only or of another kind
    #[arg(long)]
    force: bool,
    /// How many generations to add first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_generations)]
    generations: u128,
    /// The cells to show, in place of the whole pattern
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", allow_hyphen_values = true)]
    #[arg(value_parser = values::area)]
    area: Option<Rect>,
    /// The most pixels on the longer side, or exactly WIDTHxHEIGHT, from 32 to 4096
    /// [default: 800, or 1280x720 for MP4 and WebM]
    #[arg(long, value_name = "PIXELS", value_parser = values::size)]
    size: Option<Size>,
    #[command(flatten)]
    look: Look,
    /// Leave out the scene's labels, arrows, boxes and lines
    #[arg(long)]
    no_annotations: bool,
    /// A film's frames, up to 2000 in a GIF and 36000 in the others [default: 100, or 300 for MP4
    /// and WebM]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// The generations from one frame or layer to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = values::step)]
    step: Option<u64>,
    /// A film's frames a second, up to 120 [default: 10, or 30 for MP4 and WebM]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=120))]
    fps: Option<u8>,
    /// A film's steps a second [default: one for each frame]
    #[arg(long, value_name = "N", value_parser = values::speed)]
    speed: Option<f64>,
    /// Move the camera with the cells
    #[arg(long, conflicts_with = "stack")]
    follow: bool,
    /// Film the scene's tour, with its captions
    #[arg(long, conflicts_with_all = ["area", "step", "speed", "follow", "stack"])]
    tour: bool,
    /// Stack N generations as cubes, up to 256 [default for STL: 64]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Stack::LAYERS as i64))]
    stack: Option<u16>,
    /// From where the stack is seen, in degrees; a tilt of 90 is from above
    #[arg(long, value_name = "TURN,TILT", allow_hyphen_values = true, requires = "stack")]
    #[arg(value_parser = values::orbit)]
    orbit: Option<Orbit>,
    #[command(flatten)]
    machine: Machine,
}

impl Render {
    pub fn run(self) -> Result<(), Failure> {
        let (path, medium) = (&self.output.0, self.medium());
        if !medium.is_film() && (self.tour || self.follow || self.speed.is_some()) {
            return Err("--tour, --follow and --speed are for a GIF, an MP4 or a WebM".into());
        }
        output::check_folder(path)?;
        if !self.force {
            replacing::check_picture(path).map_err(|it| output::refused(path, it))?;
        }
        // The last generations are left to the picture, which takes ages and trails from them.
        let has_ages = self.look.colours != Colours::Plain && medium != Medium::Stl;
        let lead_in =
            self.generations.min(if has_ages { REMEMBERED_GENERATIONS.into() } else { 0 });
        let mut picture = self.picture().lead_in(lead_in as u32);
        picture.check_request(self.film(), medium)?;

        let mut scene = self.input.scene(self.machine.memory())?;
        if self.generations > lead_in {
            self.machine.advance(&mut scene, self.generations - lead_in, true)?;
        }
        if self.no_annotations {
            scene.markup.annotations.clear();
        }
        if self.look.foreground.is_some() {
            scene.script.colours.remove(&1);
        }
        if let Some(layers) = self.stack.or((medium == Medium::Stl).then_some(STL_LAYERS)) {
            picture =
                picture.stack(self.stack(&mut scene, layers)?, self.orbit.unwrap_or_default());
        }
        output::replace_file(path, &self.file(&picture, &scene)?)
    }

    fn medium(&self) -> Medium {
        self.output.1
    }

    fn picture(&self) -> Picture {
        let usual = self.medium().usual_frame().map(|(width, height)| Size::Exact(width, height));
        let picture = match self.size.or(usual) {
            Some(Size::LongerSide(side)) => self.look.picture().size(side),
            Some(Size::Exact(width, height)) => self.look.picture().frame(width, height),
            None => self.look.picture(),
        };
        self.area.into_iter().fold(picture, Picture::area).memory(self.machine.memory())
    }

    /// The frames of a film that is no loop and no tour, and how many are shown in a second.
    fn frames_and_rate(&self) -> (u32, u8) {
        let medium = self.medium();
        (self.frames.unwrap_or(medium.usual_frames()), self.fps.unwrap_or(medium.usual_rate()))
    }

    fn film(&self) -> Film {
        let ((frames, rate), step) = (self.frames_and_rate(), self.step.unwrap_or(1));
        let film = match self.speed {
            _ if self.tour => Film::tour(self.frames),
            Some(speed) => Film::playing(frames, speed, step),
            None => Film::new(frames, step),
        };
        if self.follow { film.following(None) } else { film }.frames_per_second(rate.into())
    }

    fn stack(&self, scene: &mut Scene, layers: u16) -> Result<Stack, Failure> {
        let (frames, rate) = self.frames_and_rate();
        let later_frames = if self.medium().is_film() { frames - 1 } else { 0 };
        let steps_per_frame = self.speed.map_or(1.0, |speed| speed / f64::from(rate));
        let memory = self.machine.memory().less(scene.pattern.working_bytes())?.share(2);
        let stacking = Stacking {
            area: self.area,
            layers: layers.into(),
            step: self.step.unwrap_or(1),
            later_steps: (f64::from(later_frames) * steps_per_frame).ceil() as u128,
            memory,
            options: memory.for_engine(&self.machine.options(), 3),
        };
        let stack = progress::with_bar("Stacking", async |cx| stacking.run(scene, cx).await);
        Ok(stack.map_err(|limit| memory.restate(limit))?)
    }

    fn file(&self, picture: &Picture, scene: &Scene) -> Result<Vec<u8>, PictureError> {
        let medium = self.medium();
        let shoot = |film: Film| {
            let work = async |cx: &JobContext| {
                picture.file_async(scene, film, medium, self.machine.options(), cx).await
            };
            match medium.is_video() {
                true => progress::with_bar_until_stopped("Filming", work),
                false => progress::with_bar("Drawing", work),
            }
        };
        let is_timed = self.frames.is_some() || self.step.is_some() || self.speed.is_some();
        if medium == Medium::Gif && !is_timed && !self.tour && self.stack.is_none() {
            match shoot(Film::perfect_loop().frames_per_second(self.frames_and_rate().1.into())) {
                Err(PictureError::NoLoop) => {}
                Err(error @ PictureError::LongLoop { .. }) => output::tell("warning", error),
                outcome => return outcome,
            }
        }
        shoot(self.film())
    }
}
