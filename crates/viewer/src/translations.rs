//! Interface text in the player's language, from Fluent files: the shared ones in
//! `assets/locales`, and each feature's own.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};
use serde::{Deserialize, Serialize};
use vivarium_engine::annotations::Shape;
use vivarium_engine::message::{Explain, Text};
use vivarium_engine::{CountError, Scene, parse_generations};
use vivarium_library::{BuiltIn, built_in};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales");

/// The values in errors and warnings that are amounts. Any other may quote the player's digits.
const AMOUNTS: [&str; 9] =
    ["cells", "count", "expected", "generation", "limit", "line", "mib", "most", "period"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    English,
    Spanish,
}

impl Language {
    /// The language for a tag such as `es-MX`.
    pub fn of_tag(tag: &str) -> Self {
        if tag.starts_with("es") { Self::Spanish } else { Self::English }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }
}

#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct Translations {
    /// While the player uses a finger, a message `ID-touch` stands in for `ID`.
    pub is_for_touch: bool,
    language: Language,
    bundle: FluentBundle<FluentResource>,
    /// The features' files, in English and Spanish.
    added: Vec<[&'static str; 2]>,
}

impl Translations {
    pub fn new(language: Language) -> Self {
        let mut bundle =
            FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
        // egui would draw the marks that isolate right-to-left text as boxes.
        bundle.set_use_isolating(false);
        let mut translations = Self { is_for_touch: false, language, bundle, added: Vec::new() };
        let files = LOCALES.get_dir(language.code()).into_iter().flat_map(Dir::files);
        files.filter_map(File::contents_utf8).for_each(|source| translations.read(source));
        translations
    }

    pub fn switch_to(&mut self, language: Language) {
        let old = std::mem::replace(self, Self::new(language));
        self.is_for_touch = old.is_for_touch;
        old.added.into_iter().for_each(|sources| self.add(sources));
    }

    /// Adds a Fluent file, in English and Spanish.
    pub fn add(&mut self, sources @ [english, spanish]: [&'static str; 2]) {
        self.read(if self.language == Language::Spanish { spanish } else { english });
        self.added.push(sources);
    }

    fn read(&mut self, source: &str) {
        let resource = FluentResource::try_new(source.into())
            .unwrap_or_else(|(readable_part, _)| readable_part);
        self.bundle.add_resource_overriding(resource);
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

    /// The message `id`, if this language has it. Very long values are cut short.
    pub fn find(&self, id: &str, values: &[(&str, &str)]) -> Option<String> {
        let for_touch = self.is_for_touch.then(|| self.bundle.get_message(&format!("{id}-touch")));
        let pattern = for_touch.flatten().or_else(|| self.bundle.get_message(id))?.value()?;
        // As a number, a small count can choose between a singular and a plural.
        let value_of = |text: &str| match text.parse::<u8>() {
            Ok(count) if count.to_string() == text => FluentValue::from(count),
            _ => shortened(text).into(),
        };
        let values: FluentArgs =
            values.iter().map(|&(name, text)| (name, value_of(text))).collect();
        Some(self.bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned())
    }

    /// The name of a built-in scene in this language. Any other name stays as it is.
    pub fn scene_name(&self, name: &str) -> String {
        let scene = built_in().iter().find(|built_in| built_in.scene.name == name);
        scene
            .and_then(|built_in| self.find(&format!("pattern-{}", built_in.stem), &[]))
            .unwrap_or_else(|| name.to_owned())
    }

    /// A built-in scene with its name, description and tour in this language. Any other stays as it is.
    pub fn scene(&self, mut scene: Scene) -> Scene {
        let is_it = |own: &Scene| own.name == scene.name && own.description == scene.description;
        if let Some(built_in) = built_in().iter().find(|built_in| is_it(&built_in.scene)) {
            let translated = |part| self.find(&format!("pattern-{}{part}", built_in.stem), &[]);
            scene.name = translated("").unwrap_or(scene.name);
            scene.description = translated("-description").unwrap_or(scene.description);
            self.translate_tour(&mut scene, built_in);
        }
        scene
    }

    /// A caption or label that the player has rewritten stays as it is.
    fn translate_tour(&self, scene: &mut Scene, BuiltIn { stem, scene: own, .. }: &BuiltIn) {
        let translate = |text: &mut String, id: String| {
            if let Some(translated) = self.find(&id, &[]) {
                *text = translated;
            }
        };
        for stop in &mut scene.markup.tour {
            if let Some(at) = own.markup.tour.iter().position(|it| it.caption == stop.caption) {
                translate(&mut stop.caption, format!("{stem}-stop-{}", at + 1));
            }
        }
        for annotation in &mut scene.markup.annotations {
            if let Shape::Label { text, .. } = &mut annotation.shape
                && own.markup.annotations.iter().any(|it| it.text() == Some(text.as_str()))
            {
                let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                let id = format!("tour-label-{}", words.join("-").to_lowercase());
                translate(text, id);
            }
        }
    }

    /// An error or warning from the library, which carries its own English.
    pub fn explain(&self, message: &dyn Explain) -> String {
        self.translate(&message.explain())
    }

    /// A message that has been taken apart.
    pub fn translate(&self, text: &Text) -> String {
        let mut english = shortened(&text.english);
        let mut translated = Vec::new();
        for (name, value) in &text.arguments {
            let shown = match value.english.parse::<u128>() {
                Ok(amount) if AMOUNTS.contains(name) => self.number(amount),
                _ => self.translate(value),
            };
            replace_whole(&mut english, &value.english, &shown);
            translated.push((*name, shown));
        }
        let values: Vec<_> =
            translated.iter().map(|(name, value)| (*name, value.as_str())).collect();
        text.id.and_then(|id| self.find(id, &values)).unwrap_or(english)
    }

    /// A whole number with thousands separators.
    pub fn number(&self, number: impl Into<u128>) -> String {
        let digits = number.into().to_string();
        let groups: Vec<_> =
            digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(if self.language == Language::Spanish { "." } else { "," })
    }

    /// A whole number as [`parse_generations`] reads it, or as this language writes it.
    pub fn read_number(&self, text: &str) -> Result<u128, CountError> {
        let digits = text.trim().replace('.', "").parse::<u128>().ok();
        let as_shown = digits.filter(|&number| self.number(number) == text.trim());
        as_shown.map_or_else(|| parse_generations(text), Ok)
    }

    /// A number in at most 11 characters: with separators, or as 1.23e15.
    pub fn short_number(&self, number: u128) -> String {
        if number < 1_000_000_000 {
            self.number(number)
        } else {
            self.decimal(format!("{:.2e}", number as f64))
        }
    }

    /// Generations a second.
    pub fn rate(&self, rate: f64) -> String {
        let number = match rate {
            ..10.0 if rate.fract() != 0.0 => self.decimal(format!("{rate:.1}")),
            ..1e7 => self.number(rate.round() as u128),
            _ => self.decimal(format!("{rate:.1e}")),
        };
        self.with("per-second", &[("number", &number)])
    }

    /// How long ago something was.
    pub fn age(&self, age: std::time::Duration) -> String {
        let minutes = age.as_secs() / 60;
        let (id, count) = match minutes {
            0 => ("just-now", 0),
            1..60 => ("minutes-ago", minutes),
            60..2880 => ("hours-ago", minutes / 60),
            _ => ("days-ago", minutes / 1440),
        };
        self.with(id, &[("count", &self.number(count))])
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

/// Replaces the first `old` in `text` that is not part of a longer number.
fn replace_whole(text: &mut String, old: &str, new: &str) {
    let stands_alone = |&at: &usize| {
        !text[..at].ends_with(char::is_numeric)
            && !text[at + old.len()..].starts_with(char::is_numeric)
    };
    if let Some(at) = text.match_indices(old).map(|(at, _)| at).find(stands_alone) {
        text.replace_range(at..at + old.len(), new);
    }
}

/// A name or a comment can be of any length, and all that is shown is laid out.
const MOST_CHARACTERS: usize = 600;

/// As much of `text` as is worth showing.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
