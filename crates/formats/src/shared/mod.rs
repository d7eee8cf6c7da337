//! What both readers and writers use.

mod error;
pub mod interner;
mod kind;
mod limits;
pub mod script;
pub mod shift_row;
pub mod soup;
pub mod syntax;
mod text;

pub use error::*;
pub use kind::Format;
pub use limits::*;
pub use text::*;
