//! Putting the layers together.

mod controls;
mod plugins;
pub mod window;

pub use plugins::plugin;
