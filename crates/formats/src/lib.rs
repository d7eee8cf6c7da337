//! Reading and writing pattern files and share links.

// Readers and writers do not import each other. Both import `shared`.
mod readers;
mod shared;
mod writers;

#[doc(hidden)]
pub use readers::{
    Archive, RuleBytes, has_pattern_ending, is_apgcode, is_link, is_zip, read_async, read_rule_file,
};
pub use readers::{Opened, Reader, decode_text, detect, folder_distance, read, read_as};
pub use shared::error::{ReadError, Warning, WriteError};
pub use shared::kind::Format;
pub use shared::limits::MAX_FILE_BYTES;
#[doc(hidden)]
pub use shared::{limits::MAX_ZIP_ENTRIES, syntax::SyntaxError};
pub use writers::{Written, link, write, write_within};
#[doc(hidden)]
pub use writers::{ZipWriter, gzip, write_async};
