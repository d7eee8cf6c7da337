//! The card above the transport: what can be done with the hand, and under that the tray. It takes
//! its room from the free part of the view.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, TextEdit, Ui};
use vivarium_analysis::circuit::Medium;
use vivarium_engine::parts::Part;

use super::hand::{Hand, LetGo};
use super::layer::{Layer, PARTS};
use super::own::{KeepParts, OwnParts};
use super::tray::{HEIGHT, Tray};
use crate::game::core::{Confirm, Gui, Interface, InterfaceSystems, Tools, View, Workspace, icon};
use crate::game::features::selection::EditSelection;
use crate::game::shell::Dialog;
use crate::game::widgets::{BUTTON, GAP, Widgets, card};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        show.in_set(PartsCard).after(InterfaceSystems::Panels).before(InterfaceSystems::Cards),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartsCard;

/// In a low window, a level's cards stand beside the board, in a column of this width.
pub fn side_column(gui: &Gui, view: &View, workspace: &Workspace) -> Option<f32> {
    let is_level = workspace.challenge().is_some_and(|it| it.table().is_some());
    let is_low = gui.context.content_rect().height() < LOWEST_FOR_TWO;
    (is_level && is_low).then_some(0.55 * view.free.width())
}

const WIDEST: f32 = 760.0;
/// In a lower window, the buttons and the tray share a row.
const LOWEST_FOR_TWO: f32 = 520.0;
const HEADINGS: [(Option<(i64, i64)>, &str); 5] = [
    (None, icon::ARROWS_LEFT_RIGHT),
    (Some((1, 1)), icon::ARROW_DOWN_RIGHT),
    (Some((-1, 1)), icon::ARROW_DOWN_LEFT),
    (Some((-1, -1)), icon::ARROW_UP_LEFT),
    (Some((1, -1)), icon::ARROW_UP_RIGHT),
];

fn show(
    mut widgets: Widgets,
    mut tray: Local<Tray>,
    (mut hand, mut view): (ResMut<Hand>, ResMut<View>),
    (layer, own, workspace): (Res<Layer>, Res<OwnParts>, Res<Workspace>),
    (tools, gui): (Res<Tools>, Res<Gui>),
) {
    // On a phone, the panel leaves no room for it.
    if tools.active() != PARTS || (gui.is_narrow() && widgets.is_on("panel")) {
        return;
    }
    // A level's few parts leave room for the buttons beside them.
    let is_one_row = gui.context.content_rect().height() < LOWEST_FOR_TWO
        || (workspace.in_challenge() && view.free.width() >= WIDEST);
    let column = side_column(&gui, &view, &workspace);
    let pivot = if column.is_some() { Align2::RIGHT_BOTTOM } else { Align2::CENTER_BOTTOM };
    let rect = card(&gui.context, "parts", pivot, pivot.pos_in_rect(&view.free), |ui| {
        ui.set_width((column.unwrap_or(view.free.width()) - 14.0).clamp(100.0, WIDEST));
        ui.spacing_mut().item_spacing = [2.0; 2].into();
        let Some(medium) = layer.circuit.as_ref().map(|it| it.medium) else {
            let id =
                if workspace.in_challenge() { "not-while-guarded" } else { "parts-other-rule" };
            return widgets.note(ui, widgets.text(id));
        };
        ui.style_mut().always_scroll_the_only_direction = true;
        let row = |ui: &mut Ui, index: u8, contents: &mut dyn FnMut(&mut Ui)| {
            let size = egui::vec2(ui.available_width(), if index == 0 { BUTTON } else { HEIGHT });
            egui::ScrollArea::horizontal().id_salt(index).show(ui, |ui| {
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents)
            });
        };
        if !is_one_row {
            row(ui, 0, &mut |ui| buttons(ui, &mut widgets, &mut hand, &own, &workspace, medium));
        }
        row(ui, 1, &mut |ui| {
            // A long tray would push the buttons out of sight.
            let are_first = is_one_row && (column.is_some() || !workspace.in_challenge());
            if are_first && hand.is_full() {
                buttons(ui, &mut widgets, &mut hand, &own, &workspace, medium);
            }
            tray.show(ui, &mut widgets, (&workspace, &own, &hand), medium);
            if is_one_row && !(are_first && hand.is_full()) {
                ui.separator();
                buttons(ui, &mut widgets, &mut hand, &own, &workspace, medium);
            }
        });
    });
    if column.is_none() {
        view.free.max.y = (rect.top() - GAP).max(view.free.top() + BUTTON);
    }
}

fn buttons(
    ui: &mut Ui,
    widgets: &mut Widgets,
    hand: &mut Hand,
    own: &OwnParts,
    workspace: &Workspace,
    medium: Medium,
) {
    let tip = if let Some(held) = hand.held.as_ref().filter(|it| it.lifted.is_empty()) {
        ["turn-right", "flip-x"].into_iter().for_each(|id| widgets.button(ui, id));
        widgets.icon_action(ui, icon::CHECK, "stamp-place", Confirm);
        if let [Part { design, .. }] = &held.parts[..]
            && own.of(medium).any(|it| it == design)
        {
            let forget = KeepParts::Forget(design.clone());
            let ask = Dialog::asking("parts-forget", move |ui, widgets, form| {
                ui.label(widgets.text("parts-forget-question"));
                form.conclude(ui, "parts-forget", Some(forget.clone().into()));
            });
            widgets.icon_action(ui, icon::TRASH, "parts-forget", ask);
        }
        widgets.cancel_button(ui, LetGo);
        "parts-tip-held"
    } else if !hand.selected.is_empty() {
        return selection(ui, widgets, &hand.selected, workspace.in_challenge(), medium);
    } else if hand.is_connecting {
        let field = TextEdit::singleline(&mut hand.delay)
            .char_limit(12)
            .hint_text(widgets.text("parts-delay"));
        ui.allocate_ui([80.0, BUTTON].into(), |ui| {
            widgets.named(widgets.edit(ui, field), "parts-delay")
        });
        let index = HEADINGS.iter().position(|it| it.0 == hand.heading).unwrap_or(0);
        let has_heading = medium == Medium::Life && !workspace.in_challenge();
        if has_heading
            && widgets.icon_button(ui, HEADINGS[index].1, "parts-heading", index > 0).clicked()
        {
            hand.heading = HEADINGS[(index + 1) % HEADINGS.len()].0;
        }
        if medium == Medium::Life { "parts-tip-route" } else { "parts-tip-wire" }
    } else {
        "parts-tip"
    };
    if ui.available_width() > 120.0 {
        ui.add_space(GAP);
        ui.add(egui::Label::new(RichText::new(widgets.text(tip)).small().weak()).wrap());
    }
}

fn selection(ui: &mut Ui, widgets: &mut Widgets, parts: &[Part], is_level: bool, medium: Medium) {
    let has = |test: fn(&Part) -> bool| parts.iter().any(test);
    let is_gun = has(|it| it.design.case(0).is_some());
    let slides =
        medium == Medium::Life && has(|it| it.inputs().chain(it.outputs()).next().is_some());
    ["turn-right", "flip-x"].into_iter().for_each(|id| widgets.button(ui, id));
    widgets.icon_action(ui, icon::TRASH, "parts-delete", EditSelection::Delete);
    let offered = [
        (slides, "parts-slide-back"),
        (slides, "parts-slide-on"),
        (is_gun, "parts-later"),
        (is_gun, "parts-earlier"),
        (true, "parts-duplicate"),
        (parts.len() > 1, "parts-group"),
        (!is_level && has(|it| it.inputs().next().is_some()), "parts-send"),
        (!is_level, "parts-make"),
    ];
    offered.into_iter().filter(|it| it.0).for_each(|(_, id)| widgets.button(ui, id));
    widgets.cancel_button(ui, LetGo);
}
