//! Putting the layers together, in a window or without one.

mod controls;
mod plugins;
pub mod window;
pub mod windowless;

pub use plugins::plugin;
