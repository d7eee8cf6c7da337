//! What a script knows of the frame.

use vivarium_engine::timeline::Timeline;

/// The board and the circumstances in one frame.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub timeline: &'a Timeline,
    /// The time since the last frame, or 0 after a rest.
    pub seconds: f64,
    pub reduced_motion: bool,
    /// A script has no say during a tour.
    pub is_touring: bool,
    /// Whether the camera is following something.
    pub is_following: bool,
}
