//! What an encoder is asked for.

use crate::error::PictureError;
use crate::medium::Medium;

/// The film that an encoder is to make.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// MP4 or WebM.
    pub medium: Medium,
    /// The width and height in pixels, which are even.
    pub size: [usize; 2],
    /// How many frames it will be given.
    pub frames: u32,
    /// From 1 to 120.
    pub frames_per_second: f32,
}

/// Something that turns frames into a file in its own time. No method waits for more than a moment,
/// and dropping it ends its work.
pub trait Encoder {
    /// Takes the next frame, or else says that it has no room for one yet. A frame is planes of Y, U
    /// and V in 4:2:0, with BT.709's matrix and limited range, and sRGB's primaries and curve.
    fn offer(&mut self, planes: &[u8]) -> Result<bool, PictureError>;

    /// The size of the file so far.
    fn bytes(&self) -> u64;

    /// Says that there are no more frames. It is called until it gives the file.
    fn finish(&mut self) -> Result<Option<Vec<u8>>, PictureError>;
}
