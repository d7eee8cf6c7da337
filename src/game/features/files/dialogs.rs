//! The questions that saving, pasting and exporting ask.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use vivarium_formats::Format;

use super::current::PuzzleOnShow;
use super::incoming::ReadPattern;
use crate::game::core::{Action, ManageScenes, Share, Shot, Workspace};
use crate::game::platform::Outgoing;
use crate::game::shell::{Dialog, Form};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask_to_save);
}

#[derive(Event, Clone)]
pub struct AskToSave {
    pub selection: bool,
}

fn ask_to_save(
    ask: On<AskToSave>,
    workspace: Res<Workspace>,
    puzzle: Res<PuzzleOnShow>,
    mut commands: Commands,
) {
    let selection = ask.selection;
    let (title, name) = match selection {
        true => ("save-selection", String::new()),
        false => {
            ("save", puzzle.0.as_ref().map_or(&workspace.details().name, |it| &it.name).clone())
        }
    };
    let dialog = Dialog::asking(title, move |ui, widgets, form| {
        let save = |name| ManageScenes::Save { name, selection, overwrite: false }.into();
        let answer = form.ask(ui, widgets, "scene-name").map(save);
        form.conclude(ui, "confirm-save", answer);
    });
    commands.trigger(dialog.with_text(name));
}

pub(super) fn paste(ui: &mut Ui, widgets: &mut Widgets, form: &mut Form) {
    // A phone has no Ctrl+V, and shows no Paste menu on a field that the game draws.
    if ui.button(widgets.text("paste-from-clipboard")).clicked() {
        widgets.send(Action::change(|outgoing: &mut Messages<Outgoing>| {
            outgoing.write(Outgoing::Paste);
        }));
    }
    widgets.text_area(ui, &mut form.text, "paste-here").request_focus();
    let answer = (!form.text.is_empty()).then(|| ReadPattern::text(form.text.clone(), true).into());
    form.conclude_by_click("paste", answer);
}

pub(super) fn export(ui: &mut Ui, widgets: &mut Widgets, form: &mut Form) {
    let formats = [
        (Format::Ron, "export-ron"),
        (Format::Rle, "export-rle"),
        (Format::Macrocell, "export-macrocell"),
        (Format::Plaintext, "export-plaintext"),
        (Format::Life106, "export-life106"),
        (Format::Board, "export-board"),
    ];
    let files =
        formats.map(|(format, id)| (Action::from(Share::Export(format)), id, format.extension()));
    let pictures =
        [(Shot::Png.into(), "export-png", "png"), (Shot::Gif.into(), "export-gif", "gif")];
    for (action, id, extension) in files.into_iter().chain(pictures) {
        if row(ui, widgets.text(id), format!(".{extension}")) {
            widgets.send(action);
            form.close();
        }
    }
}

/// A button as wide as the dialog. Returns whether it was clicked.
fn row(ui: &mut Ui, label: String, detail: String) -> bool {
    let size = egui::vec2(ui.available_width(), 34.0);
    ui.add(egui::Button::new(label).shortcut_text(detail).min_size(size).truncate()).clicked()
}
