//! Putting the layers together, in a window or without one.

mod plugins;
pub mod window;
pub mod windowless;

pub use plugins::plugin;
