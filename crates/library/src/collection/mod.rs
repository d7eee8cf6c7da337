//! The player's own collections of pattern files, which are only ever read.
//!
//! A collection is a folder on the desktop, or a zip in the store. A browser keeps a folder that it
//! imports as such a zip.

mod files;
mod reading;
mod sources;

pub use reading::Found;
pub use sources::Source;

pub use crate::file_names::{is_collected, may_be_pattern};
