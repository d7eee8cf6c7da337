//! A font that the system has.

/// One face in a font file. The file stays in memory until the game exits.
#[derive(Clone, Copy)]
pub struct Font {
    pub file: &'static [u8],
    pub index: u32,
}
