//! `vivarium-cli render`: draws a pattern as a PNG, or its run as a GIF.

use std::path::PathBuf;

use clap::Args;
use vivarium_engine::{Cell, Rect, Scene, parse_generations};
use vivarium_picture as picture;
use vivarium_picture::{Film, Picture, PictureError};

use super::input::Input;
use super::machine::Machine;
use super::output::{self, Failure};
use super::{progress, replacing};

/// The length of a GIF of something that does not repeat.
const DEFAULT_FRAMES: u32 = 100;

/// Draw a pattern as a PNG, or its run as a GIF
///
/// Without --frames or --step, the GIF of an oscillator or spaceship is a perfect loop.
#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// The picture to write: FILE.png or FILE.gif
    #[arg(short, long, value_name = "FILE", value_parser = picture_file)]
    output: PictureFile,
    /// Replace the file even if it is read-only or not a picture
    #[arg(long)]
    force: bool,
    /// How many generations to add first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_generations)]
    generations: u128,
    /// The cells to show, in place of the whole pattern
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", allow_hyphen_values = true, value_parser = area)]
    area: Option<Rect>,
    /// The most pixels on the longer side, from 32 to 4096
    #[arg(long, value_name = "PIXELS", default_value_t = picture::DEFAULT_SIZE)]
    size: u32,
    /// The colour of the board
    #[arg(long, value_name = "RRGGBB", value_parser = colour)]
    background: Option<[u8; 3]>,
    /// The colour of live cells
    #[arg(long, value_name = "RRGGBB", value_parser = colour)]
    foreground: Option<[u8; 3]>,
    /// Leave out the scene's labels, arrows, boxes and lines
    #[arg(long)]
    no_annotations: bool,
    /// A GIF's frames, up to 2000 [default: 100]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// The generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = step)]
    step: Option<u64>,
    /// A GIF's frames a second
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=50))]
    fps: u8,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Clone)]
enum PictureFile {
    Png(PathBuf),
    Gif(PathBuf),
}

impl Render {
    pub fn run(self) -> Result<(), Failure> {
        let (PictureFile::Png(path) | PictureFile::Gif(path)) = &self.output;
        output::check_folder(path)?;
        if !self.force {
            replacing::check_picture(path)?;
        }
        let mut scene = self.input.scene(self.machine.memory())?;
        if self.generations > 0 {
            self.machine.advance(&mut scene, self.generations, true)?;
        }
        if self.no_annotations {
            scene.markup.annotations.clear();
        }
        if self.foreground.is_some() {
            scene.script.colours.remove(&1);
        }
        let background = self.background.unwrap_or(picture::DEFAULT_BACKGROUND);
        let foreground = self.foreground.unwrap_or(picture::DEFAULT_CELLS);
        let picture = Picture::new().size(self.size).colours(background, foreground);
        let picture =
            self.area.into_iter().fold(picture, Picture::area).memory(self.machine.memory());
        let bytes = match self.output {
            PictureFile::Png(_) => picture.png(&scene)?,
            PictureFile::Gif(_) => self.gif(&picture, &scene)?,
        };
        output::replace_file(path, &bytes)
    }

    fn gif(&self, picture: &Picture, scene: &Scene) -> Result<Vec<u8>, PictureError> {
        let shoot = |film: Film| {
            let (film, options) = (film.frames_per_second(self.fps.into()), self.machine.options());
            progress::with_bar("Filming", async |cx| {
                picture.gif_async(scene, film, options, cx).await
            })
        };
        if self.frames.is_none() && self.step.is_none() {
            match shoot(Film::perfect_loop()) {
                Err(PictureError::NoLoop) => {}
                Err(error @ PictureError::LongLoop { .. }) => output::tell("warning", error),
                outcome => return outcome,
            }
        }
        shoot(Film::new(self.frames.unwrap_or(DEFAULT_FRAMES), self.step.unwrap_or(1)))
    }
}

fn picture_file(name: &str) -> Result<PictureFile, &'static str> {
    match name.to_lowercase().rsplit_once('.') {
        Some((_, "png")) => Ok(PictureFile::Png(name.into())),
        Some((_, "gif")) => Ok(PictureFile::Gif(name.into())),
        _ => Err("the name must end in .png or .gif"),
    }
}

fn area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<i64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x, y, width @ 1..=i64::MAX, height @ 1..=i64::MAX]) = numbers.as_deref() else {
        return Err("an area is four whole numbers, such as -10,-10,20,20, and is not empty");
    };
    let corners =
        [Cell::new(x, y), Cell::new(x.saturating_add(width - 1), y.saturating_add(height - 1))];
    if !corners.iter().all(|&corner| Rect::EVERYWHERE.contains(corner)) {
        return Err("the area passes the coordinate limit of ±2^62");
    }
    Ok(Rect::new(corners[0], corners[1]))
}

fn colour(text: &str) -> Result<[u8; 3], &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| valid);
    let [_, channels @ ..] =
        value.ok_or("a colour is six hex digits, such as ff8800")?.to_be_bytes();
    Ok(channels)
}

fn step(text: &str) -> Result<u64, String> {
    let step = parse_generations(text).map_err(|error| error.to_string())?;
    u64::try_from(step).ok().filter(|&step| step > 0).ok_or("a step is from 1 to 2^64 - 1".into())
}
