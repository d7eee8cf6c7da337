//! Tests of everything but the game.

mod analysis;
#[cfg(feature = "cli")]
mod analysis_cli;
mod classic;
#[cfg(feature = "cli")]
mod cli;
mod formats;
mod hashlife;
mod library;
mod names;
mod pattern;
mod picture;
mod race;
mod rules;
mod support;
mod timeline;
