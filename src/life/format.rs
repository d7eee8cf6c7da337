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

pub use vivarium_formats::{
    Format, MAX_FILE_BYTES, Opened, ReadError, Reader, Warning, WriteError, Written, link, read,
    write,
};
