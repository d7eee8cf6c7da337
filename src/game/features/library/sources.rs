//! What stands above the gallery: the player's collections, and the files that cannot be read.

use bevy_egui::egui::{self, RichText, Ui};
use vivarium_library::LibraryError;
use vivarium_library::collection::Source;

use super::collections::{Collections, ManageCollections};
use crate::game::core::{icon, shortened};
use crate::game::shell::ask_to_delete;
use crate::game::widgets::Widgets;

const MOST_PROBLEMS_LISTED: usize = 200;

pub fn show(ui: &mut Ui, widgets: &mut Widgets, collections: &Collections) {
    for source in &collections.sources {
        let (icon, tip) = match source {
            Source::Folder(_) => (icon::FOLDER_OPEN, "collection-forget"),
            Source::Zip { .. } => (icon::FILE_ZIP, "collection-remove"),
        };
        let name = source.name().trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next();
        let name = shortened(name.unwrap_or_default());
        let label = format!("{icon}  {name}");
        let (_, remove) = egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(label).on_hover_text(shortened(source.name())),
            |ui| widgets.icon_button(ui, icon::X, tip, false),
        );
        if remove.clicked() {
            let remove = ManageCollections::Remove(source.clone());
            match source {
                Source::Folder(_) => widgets.send(remove),
                // The stored copy may be the only one.
                Source::Zip { .. } => {
                    widgets.send(ask_to_delete("collection-delete", &name, remove))
                }
            }
        }
    }
    if collections.sources.is_empty() {
        widgets.note(ui, widgets.text("collection-none"));
    }
    ui.horizontal_wrapped(|ui| {
        widgets.labelled(ui, "add-folder");
        widgets.labelled(ui, "import-zip");
        widgets.button_if_enabled(ui, "read-collections");
    });
    if let Some(done) = collections.progress() {
        ui.add(egui::ProgressBar::new(done).desired_height(6.0));
    }
    if !collections.problems.is_empty() {
        let heading = widgets.counted("collection-problems", collections.problems.len() as u64);
        let heading =
            egui::CollapsingHeader::new(RichText::new(heading).color(widgets.theme.danger));
        heading
            .id_salt("problems")
            .show(ui, |ui| list_problems(ui, widgets, &collections.problems, MOST_PROBLEMS_LISTED));
    }
}

pub fn list_problems(ui: &mut Ui, widgets: &Widgets, problems: &[LibraryError], most: usize) {
    for problem in problems.iter().take(most) {
        let text = format!("{}  {}", icon::WARNING, widgets.translations.explain(problem));
        widgets.problem(ui, text);
    }
    if let Some(more @ 1..) = problems.len().checked_sub(most) {
        widgets.note(ui, widgets.counted("gallery-more-problems", more as u64));
    }
}
