//! The game, played without a window.

mod camera;
mod challenges;
mod editor;
mod files;
mod gallery;
mod interface;
mod lab;
mod monkey;
mod objects;
mod painting;
mod rules;
mod stepping;
mod support;
mod words;
