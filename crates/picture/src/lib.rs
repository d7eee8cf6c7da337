//! PNG and GIF, drawn on the CPU, cells from a PNG, and the game's work on each texel in view.

pub mod ages;
mod annotations;
mod axis;
mod canvas;
pub mod chart;
mod error;
mod film;
mod lettering;
mod painting;
mod palette;
mod paper;
mod picture;
mod quantise;
pub mod shades;
pub mod tracing;

pub use canvas::Image;
pub use error::PictureError;
pub use film::Film;
pub use palette::{annotation_colour, legible, state_colours};
pub use picture::{DEFAULT_BACKGROUND, DEFAULT_CELLS, DEFAULT_SIZE, Picture};
