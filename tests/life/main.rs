//! Tests of everything but the game.

mod pattern;
mod support;
mod timeline;
