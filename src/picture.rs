//! Pictures and films of a scene, drawn without a GPU.
//!
//! ```
//! use vivarium::life::{Pattern, Scene};
//! use vivarium::picture::{Film, Picture};
//!
//! let glider = Scene::new(Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?);
//! let picture = Picture::new().size(200).colours([255, 255, 255], [0, 0, 0]);
//!
//! assert!(picture.png(&glider)?.starts_with(b"\x89PNG"));
//! assert!(picture.gif(&glider, Film::perfect_loop())?.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use vivarium_picture::{Colouring, Film, Medium, Picture, PictureError};
