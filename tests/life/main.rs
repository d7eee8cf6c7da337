//! Tests of everything but the game.

mod analysis;
mod auto;
mod challenges;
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
mod reference;
mod rules;
mod scenes;
mod soups;
mod support;
mod tiles;
mod timeline;
