//! A film's options.

use serde::{Deserialize, Serialize};
use vivarium_engine::Rect;

use super::error::PictureError;
use super::medium::Medium;

/// The least and the most frames a second.
const GIF_RATES: [f32; 2] = [0.01, 1000.0];
const VIDEO_RATES: [f32; 2] = [1.0, 120.0];

/// Which generations a film shows, and how fast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Film {
    pub(super) kind: Kind,
    pub(super) frames_per_second: f32,
    pub(super) camera: CameraWork,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// With no `steps_per_second`, each frame is a step.
    Steps {
        frames: u32,
        step: u64,
        steps_per_second: Option<f64>,
    },
    Loop,
    Tour {
        frames: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CameraWork {
    /// By this many cells over the whole film.
    Pan(i64, i64),
    Follow(Option<Rect>),
}

impl Film {
    /// Frames that are `step` generations apart, at 10 frames a second. A GIF has up to 2,000, and
    /// an MP4 or a WebM up to 36,000.
    pub fn new(frames: u32, step: u64) -> Self {
        Self::of(Kind::Steps { frames, step, steps_per_second: None })
    }

    /// A board that plays at its own speed, whatever the frame rate: frame `f` shows
    /// `step * floor(f * steps_per_second / frames_per_second)` generations on.
    pub fn playing(frames: u32, steps_per_second: f64, step: u64) -> Self {
        Self::of(Kind::Steps { frames, step, steps_per_second: Some(steps_per_second) })
    }

    /// One period of an oscillator or spaceship, so that the first frame follows from the last.
    pub fn perfect_loop() -> Self {
        Self::of(Kind::Loop)
    }

    /// The scene's tour, with its captions, in so many frames. With `None`, each stop lasts as long
    /// as its caption takes to read. It starts from the scene's generation, and goes back no further.
    pub fn tour(frames: Option<u32>) -> Self {
        Self::of(Kind::Tour { frames })
    }

    fn of(kind: Kind) -> Self {
        Self { kind, frames_per_second: 10.0, camera: CameraWork::Pan(0, 0) }
    }

    /// Sets the frame rate: from 0.01 to 1,000 for a GIF, and from 1 to 120 for an MP4 or a WebM.
    /// Above 50 a second, a GIF leaves frames out and keeps its duration.
    pub fn frames_per_second(self, frames_per_second: f32) -> Self {
        Self { frames_per_second, ..self }
    }

    /// Moves the camera steadily, by this many cells over the whole film. A loop or a tour ignores it.
    pub fn panning(self, dx: i64, dy: i64) -> Self {
        Self { camera: CameraWork::Pan(dx, dy), ..self }
    }

    /// Moves the camera steadily with the cells in this area, or with all of them. A loop or a tour
    /// ignores it, and so does a film of a grid that wraps.
    pub fn following(self, follow: Option<Rect>) -> Self {
        Self { camera: CameraWork::Follow(follow), ..self }
    }

    /// Fails if a number is outside the limits of `medium`.
    pub(super) fn check(self, medium: Medium) -> Result<(), PictureError> {
        let [least, most] = if medium.is_video() { VIDEO_RATES } else { GIF_RATES };
        if !(least..=most).contains(&self.frames_per_second) {
            return Err(PictureError::Rate { least: least.to_string(), most: most.to_string() });
        }
        match self.kind {
            Kind::Steps { steps_per_second: Some(speed), .. }
                if !(0.0..f64::INFINITY).contains(&speed) =>
            {
                Err(PictureError::Speed)
            }
            Kind::Steps { frames, .. } | Kind::Tour { frames: Some(frames) } => {
                check_frames(frames, medium)
            }
            Kind::Loop | Kind::Tour { frames: None } => Ok(()),
        }
    }
}

pub fn check_frames(frames: u32, medium: Medium) -> Result<(), PictureError> {
    match medium.most_frames() {
        most if (1..=most).contains(&frames) => Ok(()),
        most if medium.is_video() => Err(PictureError::VideoFrames { most }),
        most => Err(PictureError::Frames { most }),
    }
}
