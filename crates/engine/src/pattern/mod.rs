//! The value that formats, engines, the clipboard and the timeline exchange.

mod build;
mod combine;
mod fill;
mod geometry;
pub mod node;
mod polygon;
pub(crate) mod states;
mod table;
mod transform;
mod tree;

pub use build::Builder;
pub use geometry::{Cell, Rect};
pub(crate) use table::NodeTable;
pub use transform::Transform;
pub(crate) use tree::MIN_ROOT_LEVEL;
pub use tree::{Pattern, cells_of, set_bits};
