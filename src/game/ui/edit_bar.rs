//! The buttons for a floating stamp or a selection, shown only while there is one.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Pos2};
use egui_phosphor::regular as icon;

use super::{Dialog, Gui, Kit, card, kit};
use crate::game::actions::Action;
use crate::game::camera::View;
use crate::game::tools::{Ghost, Selection, Stamp};
use crate::life::Transform;

pub(super) fn show(
    In(top): In<Pos2>,
    mut kit: Kit,
    gui: Res<Gui>,
    view: Res<View>,
    stamp: Res<Stamp>,
    selection: Res<Selection>,
    ghost: Res<Ghost>,
) {
    use Action::*;
    let turns =
        [Transform::Anticlockwise, Transform::Clockwise, Transform::FlipX, Transform::FlipY]
            .map(Turn);
    let (id, rest): (_, &[Action]) = match (stamp.is_floating(), selection.area) {
        (true, _) => ("stamp bar", &[NextPhase, ToggleGhost]),
        (false, Some(_)) if !selection.is_being_dragged() => (
            "selection bar",
            &[
                Nudge(-1, 0),
                Nudge(0, -1),
                Nudge(0, 1),
                Nudge(1, 0),
                Cut,
                Copy,
                Delete,
                ClearOutside,
                Show(Dialog::Fill),
                Show(Dialog::Save { selection: true }),
            ],
        ),
        _ => return,
    };
    card(&gui.context, id, Align2::CENTER_TOP, top, |ui| {
        let buttons = turns.len() + rest.len() + 1 + usize::from(stamp.is_floating());
        ui.set_width((buttons as f32 * (kit::BUTTON + 2.0)).min(view.free.width() - 16.0));
        ui.spacing_mut().item_spacing = [2.0; 2].into();
        ui.horizontal_wrapped(|ui| {
            for action in turns.iter().chain(rest) {
                kit.toggle(ui, action.clone(), *action == ToggleGhost && ghost.on);
            }
            if let Some(scene) = stamp.source()
                && kit
                    .icon(ui, icon::ARROW_SQUARE_OUT, false)
                    .on_hover_text(kit.text("open-instead"))
                    .clicked()
            {
                kit.send(Open(Box::new(scene.clone())));
            }
            kit.button(ui, Cancel);
        });
        if stamp.is_floating() {
            ui.vertical_centered(|ui| kit.note(ui, kit.text("stamp-tip")));
        }
    });
}
