//! The web player, which runs in a Worker. `web/player` has the page's side.
//!
//! It is built twice. With `--cfg small_player` it opens only common patterns, and has no messages.
//! What that refuses goes to the full build, which is downloaded then. The full build is also the
//! game's Worker.

mod bindings;
mod drawing;
#[cfg(not(small_player))]
mod encoding;
mod opening;
mod player;
mod screen;
#[cfg(not(small_player))]
mod serving;
#[cfg(test)]
mod tests;
