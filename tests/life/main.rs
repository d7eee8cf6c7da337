//! Tests of everything but the game.

mod analysis;
mod annotated_pictures;
mod auto;
mod challenges;
mod circuits;
mod classic;
#[cfg(feature = "cli")]
mod cli;
mod collections;
mod collisions;
mod families;
mod field_guide;
mod fills;
mod formats;
mod growth;
mod hashlife;
mod library;
mod names;
mod parts;
mod pattern;
mod picture;
mod puzzles;
mod race;
mod reference;
mod rules;
mod scenes;
mod search;
mod soups;
mod states;
mod support;
mod tiles;
mod timeline;
mod tours;
mod tracing;
