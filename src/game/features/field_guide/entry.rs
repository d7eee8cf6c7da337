//! One species in words and in a picture.

use std::sync::LazyLock;

use bevy::prelude::Event;
use bevy_egui::egui::{self, RichText, Sense, Ui};
use vivarium_analysis::StateCell;
use vivarium_engine::{PRESETS, Rule, Scene, Transform};
use vivarium_library::field_guide::{Origin, Sighting, Species};
use vivarium_library::{commonest, rule_key, soups_per_find, soups_surveyed};

use crate::game::core::{Translations, icon, shortened};
use crate::game::widgets::Widgets;

/// Plays the soup or board that a species came from.
#[derive(Event, Clone)]
pub struct Replay(pub Species);

/// A species' cells, ready to draw.
pub struct Specimen {
    pub scene: Scene,
    pub cells: Vec<StateCell>,
}

impl Specimen {
    /// One that has not been seen is drawn from its apgcode.
    pub fn of(species: &Species, sighting: Option<&Sighting>) -> Self {
        let scene = sighting.map_or_else(|| species.spelled(), |it| it.specimen(species));
        let scene = scene.unwrap_or_default();
        Self { cells: StateCell::all(&scene.pattern).collect(), scene }
    }

    /// Draws it in its own colours once it is made, in grey once it is seen, or else as a shadow.
    pub fn draw(&self, ui: &Ui, widgets: &Widgets, frame: egui::Rect, sighting: Option<&Sighting>) {
        let (painter, rule, theme) = (ui.painter(), &self.scene.rule, &widgets.theme);
        let grey =
            theme.board.lerp_to_gamma(theme.text, if sighting.is_some() { 0.7 } else { 0.2 });
        match sighting.is_some_and(Sighting::is_made) {
            true => widgets.sketch(painter, frame, rule, &self.cells),
            false => widgets.sketch_in(painter, frame, rule, &self.cells, &|_| grey),
        }
    }

    /// Its size and its symmetry, for a species that has no name.
    fn description(&self, translations: &Translations) -> Option<String> {
        let (cells, bounds) = (&self.scene.pattern, self.scene.pattern.bounds()?);
        let keeps = |turn| {
            let turned = cells.transformed(turn).and_then(|it| it.moved_to(bounds.top_left()));
            turned.is_ok_and(|turned| turned == *cells)
        };
        let mirrors =
            [Transform::FlipX, Transform::FlipY, Transform::Transpose, Transform::AntiTranspose];
        let symmetry = match mirrors.into_iter().filter(|&mirror| keeps(mirror)).count() {
            4 => "shape-square",
            2 => "shape-two-mirrors",
            1 => "shape-mirror",
            _ if keeps(Transform::Clockwise) => "shape-quarter-turn",
            _ if keeps(Transform::HalfTurn) => "shape-half-turn",
            _ => "shape-lopsided",
        };
        let numbers = [cells.population(), bounds.width().into(), bounds.height().into()];
        let [count, width, height] = numbers.map(|it| translations.number(it));
        let symmetry = translations.get(symmetry);
        let values =
            [("count", &*count), ("width", &width), ("height", &height), ("symmetry", &symmetry)];
        Some(translations.with("shape", &values))
    }
}

pub fn is_in_life(species: &Species) -> bool {
    static LIFE: LazyLock<String> = LazyLock::new(|| rule_key(&Rule::life()));
    species.rule == *LIFE
}

/// What a rule is called in the Rules tab, or else its spelling.
pub fn rule_name(rule: &Rule) -> String {
    let spelling = format!("{rule:#}");
    shortened(PRESETS.iter().find(|preset| preset.rule == spelling).map_or(&spelling, |it| it.name))
}

/// Whether the search that rarity comes from would have counted it. That may have left out all
/// that grows.
fn is_surveyed(species: &Species) -> bool {
    let grows = |apgcode: &str| apgcode.starts_with('y');
    is_in_life(species) && (!grows(&species.apgcode) || commonest().any(grows))
}

/// How many soups it takes to find one. Where no search has measured it, that is a guess from the hunt.
pub fn scarcity(species: &Species, sighting: Option<&Sighting>) -> f64 {
    match (soups_per_find(&species.rule, &species.apgcode), sighting.map(|it| &it.origin)) {
        (Some(soups), _) => soups,
        _ if is_surveyed(species) => f64::INFINITY,
        (None, Some(&Origin::Soup { index, .. })) => index as f64,
        _ => 0.0,
    }
}

/// Its name, or else its kind.
pub fn name(translations: &Translations, species: &Species, sighting: &Sighting) -> String {
    match &sighting.name {
        Some(name) => shortened(&translations.scene_name(name)),
        None => kind(translations, species),
    }
}

/// "Still life of 14 cells", from the apgcode's prefix.
fn kind(translations: &Translations, species: &Species) -> String {
    if species.apgcode.starts_with('y') {
        return translations.get("guide-growing");
    }
    let code = species.apgcode.trim_start_matches("ov_").trim_start_matches('x');
    let (letter, number) = code.split_at_checked(1).unwrap_or_default();
    let number = number.split('_').next().and_then(|it| it.parse::<u64>().ok()).unwrap_or(0);
    let id = match letter {
        "s" => "guide-still-life",
        "p" => "guide-oscillator",
        _ => "guide-spaceship",
    };
    translations.with(id, &[("count", &translations.number(number))])
}

/// "1 in 40,000 soups", to two figures, or else the rule, if no search has measured it.
fn rarity(translations: &Translations, species: &Species, rule: &Rule) -> String {
    let (id, count) = match soups_per_find(&species.rule, &species.apgcode) {
        Some(soups @ 1.5..) => {
            let unit = 10u64.pow((soups.log10() as u32).saturating_sub(1));
            ("rarity", translations.number((soups / unit as f64).round() as u64 * unit))
        }
        Some(soups) => ("rarity-common", translations.decimal(format!("{:.1}", soups.recip()))),
        None if is_surveyed(species) => ("rarity-unseen", translations.number(soups_surveyed())),
        None => return translations.with("guide-rule", &[("rule", &rule_name(rule))]),
    };
    translations.with(id, &[("count", &count)])
}

/// The picture, beside the name, the kind and the rarity.
pub fn heading(
    ui: &mut Ui,
    widgets: &Widgets,
    species: &Species,
    sighting: Option<&Sighting>,
    specimen: &Specimen,
) {
    let translations = &widgets.translations;
    ui.horizontal_top(|ui| {
        let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(60.0), Sense::hover());
        specimen.draw(ui, widgets, frame, sighting);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let title =
                sighting.map_or(widgets.text("guide-unseen"), |it| name(translations, species, it));
            ui.add(egui::Label::new(RichText::new(title).size(16.0)).wrap());
            let is_untitled = sighting.is_some_and(|it| it.name.is_none());
            let second =
                if is_untitled { shortened(&species.apgcode) } else { kind(translations, species) };
            ui.add(egui::Label::new(RichText::new(second).size(13.0).weak()).truncate());
            if is_untitled && let Some(words) = specimen.description(translations) {
                widgets.note(ui, words);
            }
            let rarity =
                RichText::new(rarity(translations, species, &specimen.scene.rule)).size(13.0);
            let rarity = ui.add(egui::Label::new(rarity.color(widgets.theme.accent)).wrap());
            rarity.on_hover_text(widgets.counted("rarity-tip", soups_surveyed()));
        });
    });
}

/// Where it was first seen.
pub fn origin(translations: &Translations, sighting: &Sighting) -> String {
    match &sighting.origin {
        Origin::Soup { seed, index, symmetry } => {
            let soup = format!("{}{index} ({symmetry})", shortened(seed));
            translations.with("guide-soup", &[("soup", &soup)])
        }
        Origin::Board { name, .. } if name.is_empty() => translations.get("guide-board"),
        Origin::Board { name, .. } => {
            translations.with("guide-named-board", &[("name", &shortened(name))])
        }
    }
}

/// It shows nothing if the board was too large to keep.
pub fn replay_button(ui: &mut Ui, widgets: &mut Widgets, species: &Species, sighting: &Sighting) {
    if !matches!(sighting.origin, Origin::Board { link: None, .. }) {
        let button = widgets.primary(ui, widgets.titled(icon::PLAY, "replay"));
        if button.on_hover_text(widgets.text("replay-tip")).clicked() {
            widgets.send(Replay(species.clone()));
        }
    }
}
