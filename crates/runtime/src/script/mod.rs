//! A script in another process, which speaks to the game over its standard input and output.
//!
//! The script works on copies of the boards, at its own speed, and sends the [`Command`]s that
//! make the game's tabs look the same. So whatever happens to it, the game has whole boards.
//!
//! [`Command`]: crate::Command

mod link;
mod process;
mod protocol;
mod tabs;

pub use link::Link;
pub use process::{Ending, News, Output, Process};
pub use protocol::{Prompt, Reply, Request, Start, Tab, receive, send};
pub use tabs::{Layer, Layers};
