//! The game, in layers. Each imports only those below it:
//!
//! ```text
//! app → features → shell → widgets → core → platform
//! ```

pub mod app;
pub mod core;
pub mod features;
pub mod platform;
pub mod shell;
pub mod widgets;
