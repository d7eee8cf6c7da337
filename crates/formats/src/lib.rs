//! Reading and writing pattern files and share links.

#![cfg_attr(
    small_player,
    allow(dead_code, clippy::match_single_binding, reason = "readers are left out")
)]

// Readers and writers do not import each other. Both import `shared`.
mod readers;
mod shared;
mod writers;

pub use readers::{
    Archive, Opened, RULE_ENDINGS, Reader, RuleBytes, decode_text, detect, has_pattern_ending,
    is_address, is_apgcode, is_link, is_zip, nearest_rule_file, read, read_rule_file, rule_stem,
};
#[doc(hidden)]
pub use shared::soup::{Soup, SoupLayout};
pub use shared::syntax::SyntaxError;
pub use shared::{
    Format, MAX_FILE_BYTES, MAX_ZIP_ENTRIES, ReadError, SCENE_VERSION, Warning, WriteError,
};
pub use writers::{Csv, Written, ZipWriter, gzip, link, write, write_async};
