//! Reading and writing pattern files and share links.
//!
//! ```
//! use vivarium::life::format::{self, Format};
//!
//! let opened = format::read(b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!")?;
//! assert_eq!(opened.format, Format::Rle);
//! assert_eq!(opened.scene.pattern.population(), 5);
//!
//! let written = format::write(&opened.scene, Format::Ron)?;
//! assert_eq!(format::read(&written.bytes)?.scene, opened.scene);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Readers and writers do not import each other. Both import `shared`.
mod readers;
mod shared;
mod writers;

#[doc(hidden)]
pub use readers::{
    Archive, RuleBytes, has_pattern_ending, is_apgcode, is_link, is_zip, read_paced, read_rule_file,
};
pub use readers::{Opened, Reader, read, read_as};
pub(crate) use readers::{decode_text, folder_distance};
pub use shared::error::{ReadError, Warning, WriteError};
pub use shared::kind::Format;
pub use shared::limits::MAX_FILE_BYTES;
#[doc(hidden)]
pub use shared::{limits::MAX_ZIP_ENTRIES, syntax::SyntaxError};
pub use writers::{Written, link, write};
#[doc(hidden)]
pub use writers::{ZipWriter, gzip, write_paced};
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) use {readers::detect, writers::write_within};
