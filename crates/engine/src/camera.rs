//! A view of the board.

use serde::{Deserialize, Serialize};

use super::Rect;

/// The part of the board that a scene shows when it opens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The column in the middle of the view.
    pub x: i64,
    /// The row in the middle of the view.
    pub y: i64,
    /// Pixels to a cell.
    pub zoom: f64,
}

impl Camera {
    /// A camera on cell (`x`, `y`) at `zoom` pixels to a cell.
    pub fn new(x: i64, y: i64, zoom: f64) -> Self {
        Self { x, y, zoom }
    }

    /// Whether it is on the board, and has a zoom.
    pub fn is_usable(&self) -> bool {
        self.zoom > 0.0
            && self.zoom.is_finite()
            && Rect::EVERYWHERE.contains((self.x, self.y).into())
    }
}
