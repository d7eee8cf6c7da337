//! The scenes as a grid of thumbnails, with search and tags.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align, FontId, Sense, Ui, vec2};
use vivarium_engine::Budget;

use super::catalogue::{self, COLLECTED, Entry, GROUPS, MINE};
use super::collections::Collections;
use super::thumbnails::Thumbnails;
use super::{details, sources};
use crate::game::core::{Awake, FrameBudget, SavedScenes, Settings, Translations, icon, shortened};
use crate::game::widgets::{Thumbnail, Widgets, drop_down};

const NARROWEST_TILE: f32 = 84.0;
const MOST_PROBLEMS_SHOWN: usize = 5;
const CAPTION_HEIGHT: f32 = 32.0;
/// A finger cannot hover, so a tapped thumbnail runs for this long.
const RUN_AFTER_TAP: Duration = Duration::from_secs(8);

#[derive(Resource, Default)]
pub struct Gallery {
    query: String,
    tag: Option<&'static str>,
    entries: Vec<Entry>,
    /// The entries that match the query and the tag.
    found: Vec<usize>,
    /// The entry whose card is open, and since when.
    chosen: Option<(usize, Duration)>,
    thumbnails: Thumbnails,
    /// The reading of the collections that the last entries are from, and how many those are.
    collected: (u64, usize),
}

impl Gallery {
    /// The names of the scenes on show.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.found.iter().map(|&index| self.entries[index].scene.name.as_str())
    }

    /// How many pictures have been drawn and are kept.
    pub fn thumbnail_count(&self) -> usize {
        self.thumbnails.count()
    }

    pub(super) fn show_collected(&mut self) {
        (self.tag, self.query) = (Some(COLLECTED), String::new());
    }

    /// Takes in the files that have been read since, while the time lasts. Says whether that
    /// changed the entries.
    fn collect(
        &mut self,
        collections: &Collections,
        translations: &Translations,
        spent: &dyn Fn() -> bool,
    ) -> bool {
        let before = self.collected;
        if before.0 != collections.readings {
            let kept = self.entries.len() - before.1;
            self.entries.truncate(kept);
            self.chosen.take_if(|(index, _)| *index >= kept);
            (self.collected, self.thumbnails) = ((collections.readings, 0), default());
        }
        for (source, found) in &collections.found[self.collected.1..] {
            self.entries.push(Entry::collected(*source, found, translations));
            self.collected.1 += 1;
            if spent() {
                break;
            }
        }
        self.collected != before
    }

    /// Takes in a new list of saved scenes or a new language.
    fn set_entries(&mut self, mut entries: Vec<Entry>) {
        let kept = self.entries.len() - self.collected.1;
        self.chosen.take_if(|(index, _)| *index >= kept);
        entries.append(&mut self.entries.split_off(kept));
        self.chosen = self.chosen.and_then(|(index, since)| {
            let old = &self.entries[index];
            let same = |new: &Entry| {
                new.stem == old.stem && (new.stem.is_some() || new.scene.name == old.scene.name)
            };
            Some((entries.iter().position(same)?, since))
        });
        (self.entries, self.thumbnails) = (entries, default());
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut gallery: ResMut<Gallery>,
    mut awake: ResMut<Awake>,
    collections: Res<Collections>,
    (saved, settings, budget, time): (
        Res<SavedScenes>,
        Res<Settings>,
        Res<FrameBudget>,
        Res<Time<Real>>,
    ),
) {
    let (gallery, now) = (&mut *gallery, time.elapsed());
    let is_replaced = saved.is_changed() || widgets.translations.is_changed();
    if is_replaced {
        gallery.set_entries(catalogue::entries(&saved.scenes, &widgets.translations));
    }
    let has_grown = gallery.collect(&collections, &widgets.translations, &budget.for_side_work());
    if gallery.collected.1 < collections.found.len() {
        awake.for_a_frame();
    }
    if filters(ui, &widgets, gallery) || is_replaced || has_grown {
        gallery.found = catalogue::search(&gallery.entries, &gallery.query, gallery.tag);
    }
    if gallery.tag.is_none_or(|tag| tag == MINE) {
        sources::list_problems(ui, &widgets, &saved.problems, MOST_PROBLEMS_SHOWN);
    }
    if gallery.tag == Some(MINE) {
        ui.horizontal_wrapped(|ui| {
            ["save", "import-zip", "export-scenes"].map(|id| widgets.labelled(ui, id))
        });
    }
    let is_collection = gallery.tag == Some(COLLECTED);
    if is_collection {
        sources::show(ui, &mut widgets, &collections);
    }
    let is_waiting = collections.sources.is_empty() || collections.progress().is_some();
    if gallery.found.is_empty() && !(is_collection && is_waiting) {
        let none_saved = gallery.tag == Some(MINE) && saved.scenes.is_empty();
        widgets.note(
            ui,
            widgets.text(if none_saved { "gallery-none-saved" } else { "gallery-none-found" }),
        );
    }

    let spent = budget.for_side_work();
    let hovered = grid(ui, &mut widgets, gallery, now, &spent, &mut awake);
    let tapped =
        gallery.chosen.filter(|(_, since)| now - *since < RUN_AFTER_TAP).map(|(index, _)| index);
    let subject = hovered.or(tapped).filter(|&index| gallery.entries[index].is_whole());
    let subject = subject.map(|index| (index, &gallery.entries[index].scene));
    let top_speed = if settings.reduced_motion { 2.0 } else { 30.0 };
    let spent = budget.for_side_work();
    if let Some(wait) =
        gallery.thumbnails.play(ui.ctx(), subject, top_speed, now, Budget::until(&spent))
    {
        awake.after(wait);
    }
}

/// The search field and the tags. Says whether either changed.
fn filters(ui: &mut Ui, widgets: &Widgets, gallery: &mut Gallery) -> bool {
    let (tag, mut typed) = (gallery.tag, false);
    let label = |tag: Option<&str>| {
        tag.map_or_else(
            || widgets.text("gallery-all"),
            |tag| catalogue::tag_label(&widgets.translations, tag),
        )
    };
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            ui.allocate_ui(vec2(128.0, ui.available_height()), |ui| {
                drop_down(ui, widgets.text("gallery-group"), label(tag), |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for tag in [None].into_iter().chain(GROUPS.map(Some)) {
                        ui.selectable_value(&mut gallery.tag, tag, label(tag));
                    }
                });
            });
            let hint = widgets.titled(icon::MAGNIFYING_GLASS, "gallery-search");
            let field = egui::TextEdit::singleline(&mut gallery.query).hint_text(hint);
            typed = widgets.edit(ui, field.char_limit(200)).changed();
        });
    });
    typed || gallery.tag != tag
}

/// Lays out the groups, and returns the entry under the pointer. Rows out of view only take space.
fn grid(
    ui: &mut Ui,
    widgets: &mut Widgets,
    gallery: &mut Gallery,
    now: Duration,
    spent: &dyn Fn() -> bool,
    awake: &mut Awake,
) -> Option<usize> {
    let Gallery { query, entries, found, chosen, thumbnails, .. } = gallery;
    let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let columns = ((width + gap) / (NARROWEST_TILE + gap)).floor().max(1.0);
    let side = ((width + gap) / columns - gap).max(1.0);
    let size = vec2(side, side + CAPTION_HEIGHT);
    let mut hovered = None;

    // A search puts its best matches first, whatever their groups.
    let is_grouped = query.trim().is_empty();
    for group in found.chunk_by(|&a, &b| !is_grouped || entries[a].group == entries[b].group) {
        if is_grouped {
            widgets.section(ui, &format!("tag-{}", entries[group[0]].group));
        }
        for row in group.chunks(columns as usize) {
            let (_, strip) = ui.allocate_space(vec2(width, size.y));
            let in_view = if ui.is_rect_visible(strip) { row } else { &[] };
            for (column, &index) in in_view.iter().enumerate() {
                let entry = &entries[index];
                let rect = egui::Rect::from_min_size(
                    strip.min + vec2(column as f32 * (side + gap), 0.0),
                    size,
                );
                let response = ui.interact(rect, ui.id().with(index), Sense::click());
                let is_chosen = chosen.is_some_and(|(open, _)| open == index);
                let picture = thumbnails.get(ui.ctx(), index, &entry.scene, spent);
                if picture.is_none() {
                    awake.for_a_frame();
                }
                tile(ui, widgets, &response, entry, picture, is_chosen);
                hovered = hovered.or(response.hovered().then_some(index));
                if response.double_clicked() {
                    widgets.send(details::open(entry, false));
                } else if response.clicked() {
                    *chosen = (!is_chosen).then_some((index, now));
                    awake.for_a_frame();
                }
            }
            if let Some((index, since)) = chosen.filter(|(index, _)| row.contains(index)) {
                let card = details::show(ui, widgets, &entries[index]);
                if since == now {
                    card.scroll_to_me(None);
                }
            }
        }
    }
    hovered
}

fn tile(
    ui: &Ui,
    widgets: &Widgets,
    response: &egui::Response,
    entry: &Entry,
    picture: Option<&Thumbnail>,
    is_chosen: bool,
) {
    let (painter, theme, rect) = (ui.painter(), &widgets.theme, response.rect);
    widgets.set_label(response, || shortened(&entry.scene.name));
    let square = widgets.thumbnail(ui, response, picture, is_chosen);
    if entry.scene.puzzle.is_some() {
        let (corner, font) = (square.right_top() + vec2(-5.0, 5.0), FontId::proportional(16.0));
        painter.text(corner, egui::Align2::RIGHT_TOP, icon::PUZZLE_PIECE, font, theme.born);
    }
    let ink = if is_chosen { theme.accent } else { theme.text };
    let mut caption = LayoutJob::simple(
        shortened(&entry.scene.name),
        FontId::proportional(12.0),
        ink,
        rect.width(),
    );
    (caption.wrap.max_rows, caption.halign) = (2, Align::Center);
    painter.galley(square.center_bottom() + vec2(0.0, 3.0), painter.layout_job(caption), ink);
}
