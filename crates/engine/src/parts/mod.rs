//! Circuit parts: cells with ports, which lie as a layer over a board's ordinary cells.
//!
//! This is only what is stored. `analysis::circuit` measures parts and predicts what they do.

mod design;
mod placed;
mod rows;
mod signal;

pub use design::{Case, Design, Input, MAX_PORTS, MAX_TIME};
pub use placed::{MAX_PARTS, Part, Parts};
pub use rows::MAX_PART_SIDE;
pub use signal::{FURTHEST, Signal, SignalKind, is_in_reach};
