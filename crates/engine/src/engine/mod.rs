//! The algorithms that work out later generations, behind one trait.

mod approach;
pub mod auto;
mod byte_tiles;
mod capabilities;
mod choice;
mod classic;
mod cycles;
pub mod hashlife;
mod hints;
mod interface;
pub mod kernel;
mod memo;
mod rows;
mod sharing;
mod size;
pub mod small_board;
mod tiled;
pub mod tiles;
mod unpacking;

pub use capabilities::Build;
pub use choice::build;
pub use interface::{Engine, Status, TreeEngine, View};
