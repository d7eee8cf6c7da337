//! Pictures and films, drawn on the CPU, cells from a PNG, and the game's work on each texel in view.

pub mod ages;
mod annotations;
mod canvas;
mod caption;
mod error;
mod files;
mod film;
mod frames;
mod gif_file;
mod layout;
mod lettering;
mod look;
mod medium;
mod painting;
mod palette;
mod paper;
mod picture;
mod plan;
mod plate;
mod quantise;
mod run;
mod screen;
pub mod shades;
pub mod stack;
mod tour;
pub mod tracing;
pub mod video;
mod view;

pub use canvas::Image;
pub use error::PictureError;
pub use film::Film;
pub use look::{Colouring, REMEMBERED_GENERATIONS};
pub use medium::Medium;
pub use palette::{annotation_colour, is_dark, legible, state_colours};
pub use picture::{DEFAULT_BACKGROUND, DEFAULT_CELLS, DEFAULT_SIZE, Picture};
pub use stack::{Orbit, Stack, StackError};
