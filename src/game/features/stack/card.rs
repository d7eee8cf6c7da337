//! The stack's card: how deep it is, and what was picked.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};
use vivarium_picture::Stack;

use super::stacked::{Stacked, ToggleStack};
use crate::game::core::{Confirm, Share, Way, icon};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::{BUTTON, GAP, Widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_part(Slot::Notice("stack", |world| world.contains_resource::<Stacked>()), show);
}

const WIDTH: f32 = 400.0;

fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, mut stacked: ResMut<Stacked>) {
    ui.set_width(ui.available_width().min(WIDTH));
    stacked.card_top = Some(ui.cursor().top() - 2.0 * GAP);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui.available_width() > 340.0 {
            ui.label(widgets.text("stack-depth"));
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 2.0 * BUTTON - 64.0).max(20.0);
        widgets.slider(ui, &mut stacked.depth, 2..=Stack::LAYERS as u32, "stack-depth");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets.cancel_button(ui, ToggleStack);
            widgets.icon_action(ui, icon::PRINTER, "stack-print", Share::Open(Way::Solid));
        });
    });

    let Some(stack) = stacked.stacker.stack() else { return };
    if let Some((cell, generation)) = stacked.picked {
        let translations = &widgets.translations;
        let [x, y] = [cell.x, cell.y].map(|at| translations.signed(at));
        let values = [("x", &*x), ("y", &y), ("generation", &translations.number(generation))];
        let text = translations.with("stack-picked", &values);
        ui.horizontal_wrapped(|ui| {
            ui.label(text);
            if widgets.primary(ui, widgets.text("stack-go")).clicked() {
                widgets.send(Confirm);
            }
        });
    } else if stack.layers().len() < 2 && stacked.stacker.progress().is_none() {
        widgets.note(ui, widgets.text("stack-play"));
    } else if stack.scale() > 0 {
        widgets.note(ui, widgets.counted("stack-thinned", 1_u64 << stack.scale()));
    } else {
        widgets.note(ui, widgets.text("stack-help"));
    }
    // Painted on the card's edge, so that the card and the stack keep their size as it comes and goes.
    if let Some(done) = stacked.stacker.progress() {
        let card = ui.min_rect();
        let along = egui::Rangef::new(card.left(), card.left() + done * card.width());
        ui.painter().hline(along, card.bottom() + 4.0, (2.0, widgets.theme.accent));
    }
}
