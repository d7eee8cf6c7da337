//! The field guide's tab: the hunt, the chosen entry, and a picture of each species.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, StrokeKind, Ui, vec2};
use rustc_hash::FxHashMap;
use vivarium_analysis::search::Symmetry;
use vivarium_engine::{Rule, Scene};
use vivarium_library::field_guide::{FieldGuide, Origin, Species};
use vivarium_library::{rule_key, soups_per_find};

use super::book::Book;
use super::entry::{self, Specimen};
use super::hunt::Hunt;
use super::tiers::TIERS;
use crate::game::core::{Action, Share, Summary, icon};
use crate::game::features::recipes::recipe_button;
use crate::game::features::stamps::PickUp;
use crate::game::shell::Dialog;
use crate::game::widgets::{Widgets, drop_down};

/// A tier that is no larger shows its species before they have been seen.
const MOST_UNSEEN: usize = 40;
const TILE: f32 = 52.0;
const TILE_GAP: f32 = 5.0;

/// The species in the order shown, and the pictures of those that have been in view.
#[derive(Default)]
pub struct Pages {
    /// The guide's counts of species seen and made, and the rule, that they were laid out for.
    made_for: Option<(usize, usize, Rule)>,
    groups: Vec<Group>,
    specimens: FxHashMap<Species, Specimen>,
    /// The entry that was last brought into view.
    shown: Option<Species>,
}

struct Group {
    /// The ids of its heading, and of the line that counts it.
    texts: [&'static str; 2],
    /// Those on show.
    species: Vec<Species>,
    /// How many have been made, how many seen, and how many there are.
    counts: [usize; 3],
    is_in_life: bool,
}

impl Pages {
    /// The species of `first` come first. Beyond Life's tiers, each rule's go from the rarest.
    fn update(&mut self, guide: &FieldGuide, first: &Rule) {
        let wanted = Some((guide.count(), guide.count_made(), first.clone()));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        let group = |texts, mut species: Vec<Species>| {
            let (all, is_in_life) = (species.len(), entry::is_in_life(&species[0]));
            let made = species.iter().filter(|it| guide.has_made(it)).count();
            let seen = species.iter().filter(|it| guide.get(it).is_some()).count();
            species.retain(|it| all <= MOST_UNSEEN || guide.get(it).is_some());
            Group { texts, species, counts: [made, seen, all], is_in_life }
        };
        let rest = guide.all().filter(|(it, _)| soups_per_find(&it.rule, &it.apgcode).is_none());
        let mut rest =
            Vec::from_iter(rest.map(|(it, seen)| (entry::scarcity(&it, Some(seen)), it)));
        rest.sort_by(|a, b| a.1.rule.cmp(&b.1.rule).then(b.0.total_cmp(&a.0)));

        let tiers =
            TIERS.iter().map(|tier| group([tier.id, "guide-count-of"], tier.species.clone()));
        self.groups = tiers.collect();
        for same_rule in rest.chunk_by(|a, b| a.1.rule == b.1.rule) {
            let texts = match entry::is_in_life(&same_rule[0].1) {
                true => ["guide-rarer", "guide-count"],
                false => ["guide-other-rule", "guide-count-under"],
            };
            self.groups.push(group(texts, same_rule.iter().map(|(_, it)| it.clone()).collect()));
        }
        let first = rule_key(first);
        self.groups.sort_by_key(|it| match it.is_in_life {
            true => 1,
            false if it.species[0].rule == first => 0,
            false => 2,
        });
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut hunt: ResMut<Hunt>,
    mut book: ResMut<Book>,
    summary: Res<Summary>,
    mut pages: Local<Pages>,
) {
    let hunted = hunt.rule.as_ref().filter(|_| hunt.is_running());
    pages.update(book.guide(), hunted.unwrap_or(&summary.rule));
    hunting(ui, &mut widgets, &mut hunt);
    let Pages { groups, specimens, shown, .. } = &mut *pages;
    for Group { texts: [heading, line], species: group, counts, is_in_life } in &*groups {
        widgets.section(ui, heading);
        let [made, seen, all] = counts.map(|it| widgets.translations.number(it as u64));
        let rule = group.first().map(|it| &specimen(specimens, it, book.guide()).scene.rule);
        let rule = rule.map(entry::rule_name).unwrap_or_default();
        let values = [("made", &*made), ("seen", &seen), ("all", &all), ("rule", &rule)];
        widgets.note(ui, widgets.translations.with(line, &values));

        let columns = (((ui.available_width() + TILE_GAP) / (TILE + TILE_GAP)) as usize).max(1);
        let pitch = (ui.available_width() + TILE_GAP) / columns as f32;
        for row in group.chunks(columns) {
            let (_, strip) = ui.allocate_space(vec2(ui.available_width(), pitch - TILE_GAP));
            for (column, species) in row.iter().enumerate().filter(|_| ui.is_rect_visible(strip)) {
                let corner = strip.min + vec2(column as f32 * pitch, 0.0);
                let frame = egui::Rect::from_min_size(corner, egui::Vec2::splat(strip.height()));
                let specimen = specimen(specimens, species, book.guide());
                if tile(ui, &widgets, frame, species, specimen, &book) {
                    book.chosen =
                        Some(species.clone()).filter(|it| book.chosen.as_ref() != Some(it));
                }
            }
            // The entry opens under its own row, so that it is next to the picture that was pressed.
            if let Some(species) = book.chosen.as_ref().filter(|it| row.contains(it)) {
                let specimen = specimen(specimens, species, book.guide());
                let place = details(ui, &mut widgets, species, specimen, book.guide());
                if shown.replace(species.clone()).as_ref() != Some(species) {
                    ui.scroll_to_rect(place.union(strip), None);
                }
            }
        }
        if group.len() > 1 && !is_in_life {
            remove_button(ui, &mut widgets, "guide-remove-all", group);
        }
    }
}

fn specimen<'a>(
    specimens: &'a mut FxHashMap<Species, Specimen>,
    species: &Species,
    guide: &FieldGuide,
) -> &'a Specimen {
    specimens.entry(species.clone()).or_insert_with(|| Specimen::of(species, guide.get(species)))
}

fn hunting(ui: &mut Ui, widgets: &mut Widgets, hunt: &mut Hunt) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let (icon, id) = match hunt.is_running() {
            true => (icon::STOP, "hunt-stop"),
            false => (icon::BINOCULARS, "hunt-start"),
        };
        let button = widgets.primary(ui, widgets.titled(icon, id));
        widgets.bind(button, "hunt");
        ui.add_enabled_ui(!hunt.is_running(), |ui| {
            let label = |symmetry: Symmetry| match symmetry {
                Symmetry::C1 => widgets.text("hunt-no-symmetry"),
                other => other.to_string(),
            };
            let menu = drop_down(ui, widgets.text("symmetry"), label(hunt.symmetry), |ui| {
                for symmetry in Symmetry::all() {
                    ui.selectable_value(&mut hunt.symmetry, symmetry, label(symmetry));
                }
            });
            menu.on_hover_text(widgets.text("hunt-symmetry-tip"));
        });
    });
    let translations = &widgets.translations;
    let Some(rule) = &hunt.rule else { return widgets.note(ui, widgets.text("hunt-note")) };
    let soups = translations.number(hunt.totals.soups);
    let (rate, rule) = (translations.rate(hunt.totals.soups_a_second), entry::rule_name(rule));
    let values = [("soups", &*soups), ("rule", &rule), ("rate", &rate)];
    widgets.note(ui, translations.with("hunt-progress", &values));
    widgets.note(ui, widgets.counted("hunt-new", hunt.new_species));
    if hunt.totals.unsettled > 0 {
        widgets.note(ui, widgets.counted("hunt-unsettled", hunt.totals.unsettled));
    }
    if hunt.is_fruitless {
        widgets.note(ui, widgets.text("hunt-fruitless"));
    }
}

/// It asks before it removes them.
fn remove_button(ui: &mut Ui, widgets: &mut Widgets, id: &'static str, species: &[Species]) {
    if !ui.button(widgets.titled(icon::TRASH, id)).clicked() {
        return;
    }
    let species = Arc::<[Species]>::from(species);
    widgets.send(Dialog::asking(id, move |ui, widgets, form| {
        ui.label(widgets.counted(&format!("{id}-question"), species.len() as u64));
        let species = species.clone();
        let remove = Action::change(move |book: &mut Book| book.remove(&species));
        form.conclude(ui, "guide-remove-confirm", Some(remove));
    }));
}

/// Says whether it was pressed.
fn tile(
    ui: &Ui,
    widgets: &Widgets,
    frame: egui::Rect,
    species: &Species,
    specimen: &Specimen,
    book: &Book,
) -> bool {
    let (sighting, theme) = (book.guide().get(species), &widgets.theme);
    let response = ui.interact(frame, ui.id().with(species), Sense::click());
    specimen.draw(ui, widgets, frame, sighting);
    let is_chosen = book.chosen.as_ref() == Some(species);
    if is_chosen || response.hovered() || response.has_focus() {
        let edge = if is_chosen { theme.accent } else { theme.faint_text };
        ui.painter().rect_stroke(frame, 7, (1.5, edge), StrokeKind::Inside);
    }
    let name = sighting.map(|it| entry::name(&widgets.translations, species, it));
    let name = name.unwrap_or_else(|| widgets.text("guide-unseen"));
    widgets.set_label(&response, || name.clone());
    response.on_hover_text(name).clicked()
}

/// Shows an entry, and returns the space that it took.
fn details(
    ui: &mut Ui,
    widgets: &mut Widgets,
    species: &Species,
    specimen: &Specimen,
    guide: &FieldGuide,
) -> egui::Rect {
    let sighting = guide.get(species);
    let frame = egui::Frame::new().stroke((1.5, widgets.theme.accent)).corner_radius(8);
    let shown = frame.inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        entry::heading(ui, widgets, species, sighting, specimen);
        let Some(sighting) = sighting else { return widgets.note(ui, widgets.text("guide-hint")) };
        widgets.note(
            ui,
            widgets.text(if sighting.is_made() { "guide-made" } else { "guide-not-made" }),
        );
        widgets.fact(ui, "guide-first-seen", widgets.translations.age(sighting.age()));
        let origin = egui::RichText::new(entry::origin(&widgets.translations, sighting));
        let origin = egui::Label::new(origin.size(13.0).weak()).wrap();
        if let Origin::Soup { seed, index, .. } = &sighting.origin {
            let origin = ui.add(origin.sense(Sense::click()));
            if origin.on_hover_text(widgets.text("guide-soup-tip")).clicked() {
                widgets.send(Share::CopyText(format!("{seed}{index}")));
            }
        } else {
            ui.add(origin);
        }
        ui.horizontal_wrapped(|ui| {
            entry::replay_button(ui, widgets, species, sighting);
            if ui.button(widgets.titled(icon::STAMP, "guide-stamp")).clicked() {
                let name = entry::name(&widgets.translations, species, sighting);
                widgets.send(PickUp(Box::new(Scene { name, ..specimen.scene.clone() })));
            }
            recipe_button(ui, widgets, &species.apgcode, &specimen.scene.rule);
            widgets.catagolue_button(ui, &species.apgcode, &specimen.scene.rule);
            remove_button(ui, widgets, "guide-remove", std::slice::from_ref(species));
        });
    });
    shown.response.rect
}
