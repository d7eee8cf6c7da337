//! Requests to take scenes out of the game or into it, which any feature may make.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_engine::Scene;
use vivarium_formats::Format;

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Share {
    /// Opens the Share dialog.
    Open(Way),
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

/// The pages of the Share dialog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Link,
    Embed,
    Picture,
    Film,
    File,
    Forum,
    /// The stack, for a 3D printer.
    Solid,
}

/// Saves one period of an oscillator or spaceship as a GIF.
#[derive(Event, Clone)]
pub struct SaveLoop(pub Box<Scene>);

/// Asks the library to take in a zip of patterns as a collection.
#[derive(Event, Clone)]
pub struct CollectZip {
    pub name: String,
    pub bytes: Arc<[u8]>,
}
