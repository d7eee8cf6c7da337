//! Views with names, which are saved with the scene.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};
use vivarium_engine::annotations::{Bookmark, MAX_TEXT};

use crate::game::core::{Editor, Look, Summary, View, icon, shortened};
use crate::game::shell::Form;
use crate::game::widgets::{BUTTON, Widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change);
}

/// Each has a bookmark's name. Adding one that exists moves it.
#[derive(Event, Clone)]
enum ChangeBookmarks {
    Add(String),
    Remove(String),
}

fn change(change: On<ChangeBookmarks>, mut editor: Editor, view: Res<View>) {
    let (ChangeBookmarks::Add(name) | ChangeBookmarks::Remove(name)) = &*change;
    let name = String::from_iter(name.chars().take(MAX_TEXT));
    let adds = matches!(*change, ChangeBookmarks::Add(_));
    let is_done = editor.edit_markup(&mut None, |markup| {
        markup.bookmarks.retain(|bookmark| bookmark.name != name);
        markup.bookmarks.extend(adds.then(|| Bookmark { name: name.clone(), view: view.frame() }));
    });
    if is_done && adds {
        editor.notices.say("bookmark-added", &[("name", &name)]);
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    summary: Res<Summary>,
) {
    for Bookmark { name, view } in &summary.details.markup.bookmarks {
        let translations = &widgets.translations;
        let place = format!("{}; {}", translations.signed(view.x), translations.signed(view.y));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let remove = ChangeBookmarks::Remove(name.clone());
                widgets.icon_action(ui, icon::TRASH, "bookmark-remove", remove);
                let button = egui::Button::new(shortened(name)).shortcut_text(place).truncate();
                if ui.add(button.min_size(egui::vec2(ui.available_width(), BUTTON))).clicked() {
                    widgets.send(Look::Frame(*view));
                    form.close();
                }
            });
        });
    }
    widgets.note(ui, widgets.text("bookmarks-note"));
    // On a phone, the keyboard would hide the list.
    let field = widgets.field(ui, &mut form.text, "bookmark-name");
    if !widgets.translations.is_for_touch {
        field.request_focus();
    }
    let name = Some(form.text.trim().to_owned()).filter(|name| !name.is_empty());
    form.conclude(ui, "bookmark-add", name.map(|name| ChangeBookmarks::Add(name).into()));
}
