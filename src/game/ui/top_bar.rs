//! The menu, the scene's name, undo, and the view's buttons.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Dialog, Gui, Kit, SidePanel};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::camera::Motion;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    life: Res<Life>,
    motion: Res<Motion>,
    panel: Res<SidePanel>,
    gui: Res<Gui>,
) {
    let roomy = ui.available_width() > 560.0;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.horizontal(|ui| {
        let button = kit.icon(ui, icon::LIST, false).on_hover_text(kit.text("menu"));
        egui::Popup::menu(&button).gap(10.0).show(|ui| {
            let room = ui.ctx().content_rect().height() - 90.0;
            egui::ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .show(ui, |ui| menu(ui, &mut kit));
        });
        ui.add_enabled_ui(life.can_undo(), |ui| kit.button(ui, Action::Undo));
        ui.add_enabled_ui(life.can_redo(), |ui| kit.button(ui, Action::Redo));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            kit.toggle(ui, Action::TogglePanel, panel.is_open(gui.is_narrow()));
            if roomy {
                kit.button(ui, Action::Show(Dialog::Help));
                kit.button(ui, Action::CopyLink);
                kit.button(ui, Action::Show(Dialog::Save { selection: false }));
                ui.separator();
                kit.toggle(ui, Action::ToggleFollow, motion.follow.is_some());
            }
            kit.button(ui, Action::Fit);
            if roomy {
                kit.button(ui, Action::ZoomIn);
                kit.button(ui, Action::ZoomOut);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(10.0);
                let name = &life.details().name;
                let title =
                    RichText::new(if name.is_empty() { "Vivarium" } else { name }).size(16.0);
                ui.add(egui::Label::new(title).truncate());
            });
        });
    });
}

fn menu(ui: &mut Ui, kit: &mut Kit) {
    use Action::*;
    ui.set_min_width(260.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let groups: [&[Action]; 4] = [
        &[
            OpenFile,
            Show(Dialog::Save { selection: false }),
            Show(Dialog::Export),
            CopyLink,
            Show(Dialog::Recover),
        ],
        &[Copy, Paste, SelectAll],
        &[Show(Dialog::GoTo), ToggleFollow, ToggleFullScreen],
        &[Show(Dialog::Commands), Show(Dialog::Settings), Show(Dialog::Help), Show(Dialog::About)],
    ];
    for (index, group) in groups.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for action in group {
            kit.menu_item(ui, action.clone());
        }
    }
}
