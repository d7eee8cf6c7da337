//! The game, played without a window.

mod camera;
mod editor;
mod files;
mod interface;
mod monkey;
mod painting;
mod stepping;
mod support;
mod words;
