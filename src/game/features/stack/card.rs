//! The stack's card: how deep it is, and what was picked.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};
use vivarium_picture::Stack;

use super::stacked::{Stacked, ToggleStack};
use crate::game::core::{Confirm, Gui, Interface, InterfaceSystems, Share, View, Way, icon};
use crate::game::features::selection::Selection;
use crate::game::widgets::{BUTTON, GAP, Widgets, edit_bar};

pub(super) fn plugin(app: &mut App) {
    let show = show.run_if(resource_exists::<Stacked>);
    app.add_systems(Interface, show.in_set(InterfaceSystems::Cards));
}

/// In buttons.
const WIDTH: usize = 11;
/// In a lower view, the card leaves out its advice.
const ROOMY_HEIGHT: f32 = 260.0;

fn show(
    mut widgets: Widgets,
    mut stacked: ResMut<Stacked>,
    (gui, view, selection): (Res<Gui>, Res<View>, Res<Selection>),
) {
    let card = edit_bar(&gui, &view, "stack", WIDTH, None, |ui| {
        ui.horizontal(|ui| controls(ui, &mut widgets, &mut stacked.depth));
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (GAP, 0.0);
        ui.horizontal_wrapped(|ui| {
            ui.add_space(GAP);
            if stacked.picked.is_some() {
                picked(ui, &mut widgets, &stacked);
            } else if let Some(advice) = advice(&widgets, &stacked, &selection)
                && view.free.height() >= ROOMY_HEIGHT
            {
                widgets.note(ui, advice);
            }
        });
        // On the card's edge, so that the card and the stack keep their size as it comes and goes.
        if let Some(done) = stacked.stacker.progress() {
            let card = ui.min_rect();
            let along = egui::Rangef::new(card.left(), card.left() + done * card.width());
            ui.painter().hline(along, card.bottom() + 3.0, (2.0, widgets.theme.accent));
        }
    });
    stacked.card_bottom = card.bottom() + GAP;
}

fn controls(ui: &mut Ui, widgets: &mut Widgets, depth: &mut u32) {
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    ui.add_space(GAP);
    if ui.available_width() > 340.0 {
        ui.label(widgets.text("stack-depth"));
    }
    ui.spacing_mut().slider_width = (ui.available_width() - 2.0 * BUTTON - 64.0).max(20.0);
    widgets.slider(ui, depth, 2..=Stack::LAYERS as u32, "stack-depth");
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets.cancel_button(ui, ToggleStack);
        widgets.icon_action(ui, icon::PRINTER, "stack-print", Share::Open(Way::Solid));
    });
}

fn picked(ui: &mut Ui, widgets: &mut Widgets, stacked: &Stacked) {
    let (Some((cell, generation)), translations) = (stacked.picked, &widgets.translations) else {
        return;
    };
    let [x, y] = [cell.x, cell.y].map(|at| translations.signed(at));
    let values = [("x", &*x), ("y", &y), ("generation", &translations.number(generation))];
    ui.label(translations.with("stack-picked", &values));
    if widgets.primary(ui, widgets.text("stack-go")).clicked() {
        widgets.send(Confirm);
    }
}

fn advice(widgets: &Widgets, stacked: &Stacked, selection: &Selection) -> Option<String> {
    let stack = stacked.stacker.stack()?;
    Some(if stack.layers().len() < 2 && stacked.stacker.progress().is_none() {
        widgets.text("stack-play")
    } else if stack.scale() > 0 {
        widgets.counted("stack-thinned", 1_u64 << stack.scale())
    } else if selection.area.is_some() {
        widgets.text("only-selection")
    } else {
        widgets.text("stack-help")
    })
}
