//! The size limits and format versions that readers and writers must agree on.

/// The largest file that is read or written, after decompression.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The most live cells in a file that is not a macrocell tree.
pub const MAX_LISTED_CELLS: u64 = 1 << 32;
/// The deepest nesting of brackets.
pub const MAX_DEPTH: usize = 32;
/// The longest share link.
pub const MAX_LINK_BYTES: usize = 32_000;
/// The longest scene in a share link, before compression.
pub const MAX_SCENE_BYTES: usize = 1 << 20;
/// The most files in a zip.
pub const MAX_ZIP_ENTRIES: u64 = 10_000;
/// The version of scene that is written, and the newest that is read.
pub const SCENE_VERSION: u64 = 2;
/// The version of share link that is written, and the newest that is read.
pub const LINK_VERSION: u64 = 1;
