//! What can go wrong with a picture.

use vivarium_engine::Limit;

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

pub fn encoder_error(error: impl std::error::Error) -> PictureError {
    PictureError::Encoder { reason: error.to_string() }
}
