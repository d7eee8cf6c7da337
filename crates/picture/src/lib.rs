//! PNG and GIF, drawn on the CPU, and cells from a PNG.

mod annotations;
mod canvas;
mod error;
mod film;
mod lettering;
mod painting;
mod palette;
mod paper;
mod picture;
mod quantise;
pub mod tracing;

pub use canvas::Image;
pub use error::PictureError;
pub use film::Film;
pub use palette::{legible, state_colours};
pub use picture::{DEFAULT_BACKGROUND, DEFAULT_CELLS, DEFAULT_SIZE, Picture};
