//! The questions that saving and pasting ask.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::current::PuzzleOnShow;
use super::incoming::ReadPattern;
use crate::game::core::{Action, ManageScenes, Workspace};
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
