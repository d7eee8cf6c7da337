//! Patterns that are drawn over the board without being part of it.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use vivarium_engine::{Cell, Pattern};

/// This frame's patterns, each with its origin and colour. Add them in `GameSystems::Overlay`.
#[derive(Resource, Default)]
pub struct Overlays(Vec<(Pattern, Cell, Color32)>);

impl Overlays {
    pub fn add(&mut self, pattern: &Pattern, colour: Color32) {
        self.add_at(pattern, Cell::default(), colour);
    }

    /// Draws `pattern` with its (0, 0) at `origin`, without the cost of moving it there.
    pub fn add_at(&mut self, pattern: &Pattern, origin: Cell, colour: Color32) {
        self.0.push((pattern.clone(), origin, colour));
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (Pattern, Cell, Color32)> {
        self.0.drain(..)
    }
}
