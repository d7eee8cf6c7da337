//! The menu, the scene's name, and buttons on both sides of it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

use crate::game::core::{Place, Summary, icon, shortened};
use crate::game::widgets::{Widgets, scroller};

type Submenu = (Place, &'static str, &'static str);

const BOARDS: Submenu = (Place::BoardsMenu, icon::COPY_SIMPLE, "menu-boards");
const COLLECTION: Submenu = (Place::CollectionMenu, icon::BOOKS, "menu-collection");
const PLACES: Submenu = (Place::PlacesMenu, icon::MAP_TRIFOLD, "menu-places");

pub(super) fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, summary: Res<Summary>) {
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
            if roomy {
                widgets.buttons(ui, Place::TopRight);
                ui.separator();
            }
            widgets.buttons(ui, if roomy { Place::TopView } else { Place::TopNarrow });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(10.0);
                let name = shortened(&summary.details.name);
                let title =
                    RichText::new(if name.is_empty() { "Vivarium" } else { &name }).size(16.0);
                ui.add(egui::Label::new(title).truncate());
            });
        });
    });
}

fn menu(ui: &mut Ui, widgets: &mut Widgets) {
    ui.set_min_width(260.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let sections: [(_, &[_]); 4] = [
        (Place::FileMenu, &[BOARDS, COLLECTION]),
        (Place::EditMenu, &[]),
        (Place::ViewMenu, &[PLACES]),
        (Place::GameMenu, &[]),
    ];
    for (index, (place, submenus)) in sections.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for id in widgets.commands.at(place) {
            widgets.menu_item(ui, id);
        }
        for &(place, icon, id) in submenus {
            ui.menu_button(format!("{icon}   {}", widgets.text(id)), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                widgets.commands.at(place).into_iter().for_each(|id| widgets.menu_item(ui, id));
            });
        }
    }
}
