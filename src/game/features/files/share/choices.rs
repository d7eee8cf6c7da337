//! What the player has chosen in the dialog. It is kept until the game closes.

use bevy::prelude::*;
use vivarium_formats::Format;
use vivarium_picture::Medium;

use crate::game::core::Way;

/// The dialog's title.
pub const TITLE: &str = "share";

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Choices {
    pub way: Way,
    pub format: Format,
    /// On the longer side of a picture or a film.
    pub pixels: u32,
    /// Whether a film is of the scene's tour, if it has one.
    pub is_tour: bool,
    pub film: FilmChoices,
}

/// Those that leave a film's first frame as it is.
#[derive(Clone, Copy, PartialEq)]
pub struct FilmChoices {
    pub medium: Medium,
    pub seconds: u32,
}

impl Default for Choices {
    fn default() -> Self {
        let film = FilmChoices { medium: Medium::Mp4, seconds: 10 };
        Self { way: Way::Link, format: Format::Ron, pixels: 1280, is_tour: false, film }
    }
}
