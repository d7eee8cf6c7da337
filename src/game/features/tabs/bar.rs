//! The row of tabs, which is there once there are two boards.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use vivarium_runtime::TabCommand;

use crate::game::core::{ChangeTabs, Translations, Workspace, icon};
use crate::game::widgets::{BUTTON, Widgets};

const LONGEST_NAME: usize = 22;

/// What the tab `number` is called: by its scene's name, or else by its place.
pub fn title(workspace: &Workspace, translations: &Translations, number: u64) -> String {
    let tabs = workspace.tabs();
    let place = tabs.iter().position(|tab| tab.number == number).unwrap_or_default();
    let mut letters = tabs[place].name.trim().chars().filter(|letter| !letter.is_control());
    let mut name = String::from_iter(letters.by_ref().take(LONGEST_NAME));
    name.extend(letters.next().map(|_| '…'));
    let place = (place + 1).to_string();
    match tabs.iter().filter(|tab| tab.name.trim() == name).count() {
        _ if name.is_empty() => translations.with("untitled-board", &[("number", &place)]),
        0 | 1 => name,
        _ => format!("{name} ({place})"),
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    workspace: Res<Workspace>,
    mut last: Local<(u64, String, f32)>,
) {
    if !workspace.has_tabs() || workspace.in_challenge() {
        return;
    }
    // The tab on show is brought into view when it, its name or the room changes.
    let shown = workspace.shown_tab();
    let now = (shown, title(&workspace, &widgets.translations, shown), ui.available_width());
    let is_new = std::mem::replace(&mut *last, now) != *last;
    ui.horizontal(|ui| {
        ui.set_height(BUTTON);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for id in ["show-differences", "side-by-side", "new-board"] {
                widgets.button(ui, id);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                egui::ScrollArea::horizontal()
                    .show(ui, |ui| tabs(ui, &mut widgets, &workspace, is_new));
            });
        });
    });
}

fn tabs(ui: &mut Ui, widgets: &mut Widgets, workspace: &Workspace, is_new: bool) {
    for tab in workspace.tabs() {
        let mut text = RichText::new(title(workspace, &widgets.translations, tab.number));
        if workspace.comparison().is_some_and(|(other, _)| other == tab.number) {
            text = text.color(widgets.theme.born);
        }
        let button = ui.add(egui::Button::new(text).selected(tab.is_shown));
        if button.clicked() {
            widgets.send(ChangeTabs(TabCommand::Show(tab.number)));
        }
        if tab.is_shown {
            let close = ui.add(egui::Button::new(icon::X).frame_when_inactive(false));
            if is_new {
                (button | close.clone()).scroll_to_me(None);
            }
            widgets.bind(close, "close-board");
        }
        ui.add_space(2.0);
    }
}
