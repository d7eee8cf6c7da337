//! Pictures and films.

use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use vivarium_engine::{Memory, Options};
use vivarium_library::replacing;
use vivarium_picture::{Colours, Film, Medium, PictureError, Theme};

use crate::arguments::rect;
use crate::error::{LimitError, invalid, limit};
use crate::files;
use crate::pattern::Pattern;
use crate::waiting::{self, Progress};

/// Draws a pattern as a PNG, or its run as a GIF, an MP4 or a WebM, and returns the file's bytes.
///
/// `to` is a file to write, such as "gun.gif", or just a format, such as "gif", to write nothing.
/// MP4 and WebM need ffmpeg. With no `frames`, `step` or `speed`, the GIF of an oscillator or a
/// spaceship is a perfect loop.
///
/// `size` is the most pixels on the longer side, or (width, height). `area` is (x, y, width, height),
/// in cells. `background` and `foreground` are (red, green, blue), from 0 to 255.
/// `colours` is "plain", "age", "changes" or "trails"; the last three need a past, which
/// `lead_in` gives by running so many generations first. A film's frames are `step` generations apart,
/// unless `speed` gives its steps a second. `follow` moves the camera with the cells, and `tour`
/// films the scene's tour. Without `force`, it replaces only a picture or a film.
#[pyfunction]
#[pyo3(signature = (
    pattern, to=PathBuf::from("png"), *, size=None, area=None, background=None, foreground=None,
    colours="plain", grid=false, glow=false, annotations=true, lead_in=0, frames=None, step=None,
    fps=None, speed=None, follow=false, tour=false, force=false, progress=None,
))]
pub fn render(
    py: Python,
    pattern: &Pattern,
    to: PathBuf,
    size: Option<&Bound<PyAny>>,
    area: Option<[i64; 4]>,
    background: Option<[u8; 3]>,
    foreground: Option<[u8; 3]>,
    colours: &str,
    grid: bool,
    glow: bool,
    annotations: bool,
    lead_in: u32,
    frames: Option<u32>,
    step: Option<u64>,
    fps: Option<f32>,
    speed: Option<f64>,
    follow: bool,
    tour: bool,
    force: bool,
    progress: Progress,
) -> PyResult<Vec<u8>> {
    let (medium, file) = destination(to)?;
    // A film may take minutes, which would be lost.
    if let Some(file) = &file {
        files::check_folder(file)?;
        if !force {
            replacing::check_picture(file).map_err(|refusal| files::refused(file, refusal))?;
        }
    }
    let is_timed = frames.is_some() || step.is_some() || speed.is_some();
    if !medium.is_film() && (is_timed || fps.is_some() || follow || tour) {
        return Err(invalid(
            "frames, step, fps, speed, follow and tour are for a GIF, an MP4 or a WebM",
        ));
    } else if tour && (area.is_some() || step.is_some() || speed.is_some() || follow) {
        return Err(invalid("a tour sets its own area, step, speed and camera"));
    } else if step == Some(0) {
        return Err(invalid("the step must be at least 1"));
    }

    let colours = Colours::from_name(colours).ok_or_else(|| {
        invalid(format!("colours must be one of {}", Colours::ALL.map(Colours::name).join(", ")))
    })?;
    let picture = Theme { background, foreground, colours, grid, glow }.picture();
    let picture = match (size, medium.usual_frame()) {
        (Some(side), _) if side.len().is_err() => picture.size(side.extract()?),
        (Some(sides), _) => {
            sides.extract().map(|[width, height]: [u32; 2]| picture.frame(width, height))?
        }
        (None, Some((width, height))) => picture.frame(width, height),
        (None, None) => picture,
    };
    let picture = area.map(rect).transpose()?.into_iter().fold(picture, |it, area| it.area(area));
    let picture = picture.lead_in(lead_in).memory(Memory::new(Options::default().memory_mib));

    let (count, step) = (frames.unwrap_or(medium.usual_frames()), step.unwrap_or(1));
    let film = match speed {
        _ if tour => Film::tour(frames),
        Some(speed) => Film::playing(count, speed, step),
        None => Film::new(count, step),
    };
    let film = if follow { film.following(None) } else { film };

    let mut scene = pattern.scene.clone();
    if !annotations {
        scene.markup.annotations.clear();
    }
    if foreground.is_some() {
        scene.script.colours.remove(&1);
    }
    let shoot = |film: Film| {
        let film = film.frames_per_second(fps.unwrap_or(medium.usual_rate().into()));
        waiting::finish(py, &progress, async |cx| {
            picture.file_async(&scene, film, medium, Options::default(), cx).await
        })
    };
    let may_loop = medium == Medium::Gif && !is_timed && !tour;
    let bytes = match may_loop.then(|| shoot(Film::perfect_loop())).transpose()? {
        None | Some(Err(PictureError::NoLoop | PictureError::LongLoop { .. })) => shoot(film)?,
        Some(outcome) => outcome,
    };
    // Ctrl+C in a terminal also ends ffmpeg, whose complaint is then beside the point.
    py.check_signals()?;
    let bytes = bytes.map_err(error)?;
    if let Some(file) = file {
        files::replace(py, &file, &bytes)?;
    }
    Ok(bytes)
}

/// The kind of file, and where to write it unless `to` is only a format.
fn destination(to: PathBuf) -> PyResult<(Medium, Option<PathBuf>)> {
    let name = to.to_string_lossy();
    let medium = Medium::of_file(&format!(".{name}")).filter(|&it| it != Medium::Stl);
    let medium = medium.ok_or_else(|| invalid("the format must be png, gif, mp4 or webm"))?;
    if !name.contains('.') {
        return Ok((medium, None));
    }
    Ok((medium, Some(to)))
}

pub fn error(cause: PictureError) -> PyErr {
    use PictureError::*;
    match cause {
        Stopped { limit: cause } => limit(cause),
        TooHeavy { .. } | VideoTooHeavy { .. } | Crowded { .. } => {
            LimitError::new_err(cause.to_string())
        }
        Encoder { .. } | NoEncoder | NoCodec { .. } => PyOSError::new_err(cause.to_string()),
        other => invalid(other),
    }
}
