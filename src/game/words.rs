//! Interface text in the player's language, from the Fluent files in `assets/locales`.

use bevy::prelude::*;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use super::{GameSystems, platform};
use crate::life::message::{Explain, Text};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales");

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Words::new(Language::of_system())).add_systems(
        Update,
        switch_language.run_if(resource_changed::<Settings>).in_set(GameSystems::Work),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    English,
    Spanish,
}

impl Language {
    fn of_system() -> Self {
        if platform::locale().is_some_and(|tag| tag.starts_with("es")) {
            Self::Spanish
        } else {
            Self::English
        }
    }

    fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }
}

#[derive(Resource)]
pub struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Words {
    pub fn new(language: Language) -> Self {
        let mut bundle =
            FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
        // egui would draw the marks that isolate right-to-left text as boxes.
        bundle.set_use_isolating(false);
        for file in LOCALES.get_dir(language.code()).into_iter().flat_map(Dir::files) {
            let source = String::from_utf8_lossy(file.contents()).into_owned();
            let resource =
                FluentResource::try_new(source).unwrap_or_else(|(readable_part, _)| readable_part);
            bundle.add_resource_overriding(resource);
        }
        Self { language, bundle }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// The message `id`.
    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// The message `id`, with values filled in.
    pub fn with(&self, id: &str, values: &[(&str, &str)]) -> String {
        self.find(id, values).unwrap_or_else(|| id.to_owned())
    }

    /// The message `id`, if this language has it.
    pub fn find(&self, id: &str, values: &[(&str, &str)]) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let values: FluentArgs = values.iter().copied().collect();
        Some(self.bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned())
    }

    /// An error or warning from the library, which carries its own English.
    pub fn explain(&self, message: &dyn Explain) -> String {
        self.translate(&message.explain())
    }

    /// A message that has been taken apart.
    pub fn translate(&self, text: &Text) -> String {
        let translated: Vec<_> =
            text.arguments.iter().map(|(name, value)| (*name, self.translate(value))).collect();
        let values: Vec<_> =
            translated.iter().map(|(name, value)| (*name, value.as_str())).collect();
        text.id.and_then(|id| self.find(id, &values)).unwrap_or_else(|| text.english.clone())
    }

    /// A whole number with thousands separators.
    pub fn number(&self, number: impl Into<u128>) -> String {
        let digits = number.into().to_string();
        let groups: Vec<_> =
            digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(if self.language == Language::Spanish { "." } else { "," })
    }

    /// A number in at most 11 characters: with separators, or as 1.23e15.
    pub fn short_number(&self, number: u128) -> String {
        if number < 1_000_000_000 {
            self.number(number)
        } else {
            self.decimal(format!("{:.2e}", number as f64))
        }
    }

    /// A coordinate.
    pub fn signed(&self, number: i64) -> String {
        format!("{}{}", if number < 0 { "−" } else { "" }, self.number(number.unsigned_abs()))
    }

    /// A formatted fraction, with this language's decimal mark.
    pub fn decimal(&self, number: String) -> String {
        if self.language == Language::Spanish { number.replace('.', ",") } else { number }
    }
}

fn switch_language(settings: Res<Settings>, mut words: ResMut<Words>) {
    let language = settings.language.unwrap_or_else(Language::of_system);
    if language != words.language {
        *words = Words::new(language);
    }
}
