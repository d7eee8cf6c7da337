//! The limits and plain values that annotations, tours and scripts share.

/// The most annotations in a scene.
pub const MAX_ANNOTATIONS: usize = 5_000;
/// The most stops in a tour, waypoints in a script, and bookmarks in a scene.
pub const MAX_STOPS: usize = 1_000;
/// The most characters in a label or a caption.
pub const MAX_TEXT: usize = 1_000;
/// The most corners of a line.
pub const MAX_CORNERS: usize = 1_000;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn is_short(text: &str) -> bool {
    text.chars().nth(MAX_TEXT).is_none()
}
