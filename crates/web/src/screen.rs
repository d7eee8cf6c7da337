//! What the page says of a player's box.

use serde::Deserialize;
use vivarium_engine::annotations::Colour;

/// Sizes are in CSS pixels.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Screen {
    pub size: [f32; 2],
    /// The height of the controls at the bottom, and of a tour's card above them.
    pub covered: [f32; 2],
    /// The colours of the board and of live cells.
    pub colours: [Colour; 2],
    pub reduced_motion: bool,
}
