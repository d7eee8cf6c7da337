//! Requests to take scenes out of the game or into it, which any feature may make.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_engine::Scene;
use vivarium_formats::Format;

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Share {
    Cut,
    Copy,
    CopyText(String),
    CopyLink,
    /// Copies the HTML that shows the board on another page.
    CopyEmbed,
    Export(Format),
    /// Copies a link to a scene, which need not be the board's.
    LinkTo(Box<Scene>),
    /// Offers a scene as a file that keeps everything.
    File(Box<Scene>),
    /// Copies a scene as RLE.
    Text(Box<Scene>),
    /// Copies a link even though no other computer's browser could open it.
    LocalLink(Box<Scene>),
}

/// A picture to export.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Shot {
    Png,
    Gif,
    /// One period of an oscillator or spaceship.
    Loop(Box<Scene>),
}

/// Asks the library to take in a zip of patterns as a collection.
#[derive(Event, Clone)]
pub struct CollectZip {
    pub name: String,
    pub bytes: Arc<[u8]>,
}
