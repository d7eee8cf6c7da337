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

    /// The kind that a file's name ends in.
    pub fn of_file(name: &str) -> Option<Self> {
        let (_, ending) = name.rsplit_once('.')?;
        Self::ALL.into_iter().find(|it| it.extension().eq_ignore_ascii_case(ending))
    }

    /// Whether it has frames.
    pub fn is_film(self) -> bool {
        self == Self::Gif || self.is_video()
    }

    /// Whether it needs ffmpeg, or a browser's encoder.
    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM)
    }

    /// The frames a second of a film that states none.
    pub fn usual_rate(self) -> u8 {
        if self.is_video() { 30 } else { 10 }
    }

    /// The frames of a film that states none: ten seconds at the usual rate.
    pub fn usual_frames(self) -> u32 {
        10 * u32::from(self.usual_rate())
    }

    /// The width and height of a video that states none. Other kinds take the pattern's shape.
    pub fn usual_frame(self) -> Option<(u32, u32)> {
        self.is_video().then_some((1280, 720))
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
