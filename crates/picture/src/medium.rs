//! The kinds of file that can be made.

use serde::{Deserialize, Serialize};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    /// A still picture.
    Png,
    /// A film of up to 256 new colours a frame, which needs no encoder.
    Gif,
    /// A film in H.264.
    Mp4,
    /// A film in VP9.
    WebM,
    /// A stack as a solid.
    Stl,
}

impl Medium {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Png, Self::Gif, Self::Mp4, Self::WebM, Self::Stl];

    /// How a file's name ends, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Stl => "stl",
        }
    }

    /// Whether it has frames.
    pub fn is_film(self) -> bool {
        self == Self::Gif || self.is_video()
    }

    /// Whether it needs ffmpeg, or a browser's encoder.
    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM)
    }

    /// The most frames that it may have.
    pub fn most_frames(self) -> u32 {
        match self {
            Self::Png | Self::Stl => 1,
            Self::Gif => 2000,
            Self::Mp4 | Self::WebM => 36_000,
        }
    }
}
