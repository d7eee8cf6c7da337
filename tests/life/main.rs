//! Tests of everything but the game.

mod hashlife;
mod pattern;
mod support;
mod timeline;
