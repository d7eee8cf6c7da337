//! What both readers and writers use.

pub mod error;
pub mod interner;
pub mod kind;
pub mod limits;
pub mod script;
pub mod shift_row;
pub mod syntax;
pub mod text;
