//! Tests of everything but the game.

mod analysis;
mod classic;
mod hashlife;
mod library;
mod pattern;
mod picture;
mod race;
mod rules;
mod support;
mod timeline;
