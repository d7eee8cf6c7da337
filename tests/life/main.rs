//! Tests of everything but the game.

mod classic;
mod hashlife;
mod pattern;
mod race;
mod rules;
mod support;
mod timeline;
