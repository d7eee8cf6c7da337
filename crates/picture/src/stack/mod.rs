//! Time as a third dimension: generations laid on one another as cubes.

mod drawing;
mod following;
mod layers;
mod projection;
mod stl;

pub use following::with_cells;
pub use layers::{Cube, Layer, Stack};
pub use projection::{Orbit, Projection};
pub use stl::StackError;
