//! The game's own part of the translations.

use bevy::prelude::*;
use vivarium_engine::Rule;
use vivarium_viewer::{Language, Translations};

use super::icons::icon;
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

/// The name of one of a rule's states. The font has no arrows, so icons stand in for them.
pub fn state_name(translations: &Translations, rule: &Rule, state: u8) -> String {
    let arrows = [
        ('↑', icon::ARROW_UP),
        ('→', icon::ARROW_RIGHT),
        ('↓', icon::ARROW_DOWN),
        ('←', icon::ARROW_LEFT),
    ];
    let name = translations.explain(&rule.state_name(state));
    arrows.into_iter().fold(name, |name, (arrow, icon)| name.replace(arrow, icon))
}
