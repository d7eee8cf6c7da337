//! The questions that several features ask about things with a name.

use super::dialogs::Dialog;
use crate::game::core::{Action, ManageScenes};

pub fn ask_to_rename(name: &str) -> Dialog {
    let from = name.to_owned();
    let dialog = Dialog::asking("rename", move |ui, widgets, form| {
        let rename = |to| ManageScenes::Rename { from: from.clone(), to, overwrite: false }.into();
        let answer = form.ask(ui, widgets, "scene-name").map(rename);
        form.conclude(ui, "rename", answer);
    });
    dialog.with_text(name.to_owned())
}

/// Asks before `delete` removes the thing called `name` for good.
pub fn ask_to_delete(title: &'static str, name: &str, delete: impl Into<Action>) -> Dialog {
    let (name, delete) = (name.to_owned(), delete.into());
    Dialog::asking(title, move |ui, widgets, form| {
        ui.label(widgets.translations.with("delete-question", &[("name", &name)]));
        form.conclude(ui, "confirm-delete", Some(delete.clone()));
    })
}
