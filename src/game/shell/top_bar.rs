//! The menu, the scene's name, and buttons on both sides of it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

use super::focus::scroll_into_view;
use crate::game::core::{InLesson, Place, Summary, icon, shortened};
use crate::game::widgets::{Widgets, scroller};

const SUBMENUS: [(Place, &str, &str); 5] = [
    (Place::CollectionMenu, icon::BOOKS, "menu-collection"),
    (Place::EditMenu, icon::PENCIL_SIMPLE, "menu-edit"),
    (Place::BoardsMenu, icon::COPY_SIMPLE, "menu-boards"),
    (Place::PlacesMenu, icon::MAP_TRIFOLD, "menu-places"),
    (Place::StudyMenu, icon::FLASK, "menu-study"),
];

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    lesson: Res<InLesson>,
) {
    let roomy = ui.available_width() > 560.0;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.horizontal(|ui| {
        let button = widgets.icon_button(ui, icon::LIST, "menu", false);
        egui::Popup::menu(&button).gap(10.0).show(|ui| {
            let room = ui.ctx().content_rect().height() - 90.0;
            scroller(room).show(ui, |ui| menu(ui, &mut widgets));
        });
        widgets.buttons(ui, Place::TopLeft);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets.button(ui, "panel");
            if roomy && !lesson.0 {
                widgets.buttons(ui, Place::TopRight);
                ui.separator();
            }
            widgets.buttons(ui, if roomy { Place::TopView } else { Place::TopNarrow });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(10.0);
                let name = shortened(&summary.details.name);
                let title =
                    RichText::new(if name.is_empty() { "Vivarium" } else { &name }).size(16.0);
                let title = egui::Label::new(title).truncate().sense(egui::Sense::click());
                widgets.bind(ui.add(title), "tab-scene");
            });
        });
    });
}

fn menu(ui: &mut Ui, widgets: &mut Widgets) {
    ui.set_min_width(260.0);
    items(ui, widgets, Place::FileMenu);
    ui.separator();
    for (place, icon, id) in SUBMENUS {
        ui.menu_button(format!("{icon}   {}", widgets.text(id)), |ui| items(ui, widgets, place));
    }
    ui.separator();
    items(ui, widgets, Place::GameMenu);
    scroll_into_view(ui);
}

fn items(ui: &mut Ui, widgets: &mut Widgets, place: Place) {
    ui.spacing_mut().item_spacing.y = 1.0;
    widgets.commands.at(place).into_iter().for_each(|id| widgets.menu_item(ui, id));
}
