//! The game, played without a window.

mod background;
mod camera;
mod challenges;
mod editor;
mod escape;
mod files;
mod gallery;
mod interface;
mod lab;
mod layers;
mod monkey;
mod objects;
mod painting;
mod rules;
mod stepping;
mod support;
mod translations;
