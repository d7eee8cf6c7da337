//! What can go wrong with a picture.

use serde::{Deserialize, Serialize};
use vivarium_engine::Limit;

use super::stack::StackError;

vivarium_engine::messages! {
    /// Why a picture was not made.
    #[derive(Serialize, Deserialize)]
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
        OddSize = "picture-odd-size": "the width and height of an MP4 or a WebM must be even",
        VideoFrames { most: u32 } = "picture-video-frames":
            "an MP4 or a WebM must have from 1 to {most} frames",
        VideoTooHeavy { mib: u64 } = "picture-video-heavy":
            "the film would pass the limit of {mib} MiB: make it smaller or shorter",
        Rate { least: String, most: String } = "picture-rate":
            "this kind of film must have from {least} to {most} frames a second",
        Speed = "picture-speed": "a film's speed must be a finite number that is not negative",
        NoTour = "picture-no-tour": "the scene has no tour",
        NoStack = "picture-no-stack": "only a stack of generations can be saved as STL",
        Solid { error: StackError } = "picture-solid": "{error}",
        NoEncoder = "picture-no-encoder":
            "MP4 and WebM need ffmpeg: install it from your package manager or ffmpeg.org, or make a GIF",
        NoCodec { codec: String } = "picture-no-codec":
            "this ffmpeg has no {codec} encoder: install a full build of ffmpeg, or make a GIF",
        NoBrowserEncoder = "picture-no-browser-encoder":
            "this browser cannot encode such a film: try the other format or a smaller size, install a recent Chrome, Edge, Firefox or Safari, or make a GIF",
    }
}

impl PictureError {
    /// Whether an encoder is missing, which a GIF does not need.
    pub fn suggests_gif(&self) -> bool {
        matches!(self, Self::NoEncoder | Self::NoCodec { .. } | Self::NoBrowserEncoder)
    }
}

impl From<Limit> for PictureError {
    fn from(limit: Limit) -> Self {
        Self::Stopped { limit }
    }
}

pub fn encoder_error(error: impl std::error::Error) -> PictureError {
    PictureError::Encoder { reason: error.to_string() }
}
