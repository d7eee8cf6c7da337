//! The game's own part of the translations.

use bevy::prelude::*;
use vivarium_viewer::{Language, Translations};

use crate::game::platform;

/// How a feature adds its strings.
pub trait AddStrings {
    /// Each is the text of a Fluent file.
    fn add_strings(&mut self, english: &'static str, spanish: &'static str) -> &mut Self;
}

impl AddStrings for App {
    fn add_strings(&mut self, english: &'static str, spanish: &'static str) -> &mut Self {
        self.world_mut().resource_mut::<Translations>().add([english, spanish]);
        self
    }
}

pub(super) fn system_language() -> Language {
    Language::of_tag(&platform::locale().unwrap_or_default())
}
