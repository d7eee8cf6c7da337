//! The command palette: type a few letters of any command or built-in pattern.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::dialogs::Open;
use super::{Kit, kit};
use crate::game::actions::Action;
use crate::game::commands;
use crate::game::objects::local_name;
use crate::library::built_in;

const ROWS: usize = 9;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    mut open: ResMut<Open>,
    mut chosen: Local<usize>,
) {
    let [up, down] = [Key::ArrowUp, Key::ArrowDown]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    let field = kit.field(ui, &mut open.text, "commands-hint");
    *chosen =
        if field.changed() || !field.has_focus() { 0 } else { (*chosen + down).saturating_sub(up) };
    field.request_focus();

    let query = open.text.trim().to_lowercase();
    let commands = commands::all().map(|command| {
        (command.icon, kit.text(command.label), kit::keys(ui, command), command.action.clone())
    });
    let patterns = built_in().iter().filter(|_| !query.is_empty()).map(|built_in| {
        let stamp = Action::Stamp(Box::new(built_in.scene.clone()));
        (
            egui_phosphor::regular::STAMP,
            local_name(&kit.words, &built_in.scene.name),
            kit.text("stamp"),
            stamp,
        )
    });
    let mut found: Vec<_> = commands
        .chain(patterns)
        .filter(|(_, label, ..)| {
            query.split_whitespace().all(|word| label.to_lowercase().contains(word))
        })
        .collect();
    found.sort_by_key(|(_, label, ..)| {
        (label.to_lowercase() != query, !label.to_lowercase().starts_with(&query))
    });

    *chosen = (*chosen).min(found.len().saturating_sub(1));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.set_min_height(ROWS as f32 * 32.0);
    if found.is_empty() {
        kit.note(ui, kit.text("commands-none"));
    }
    for (index, (icon, label, keys, action)) in
        found.into_iter().enumerate().skip(chosen.saturating_sub(ROWS - 1)).take(ROWS)
    {
        let button = egui::Button::selectable(index == *chosen, format!("{icon}   {label}"))
            .right_text(keys);
        let clicked = ui.add(button.min_size(egui::vec2(ui.available_width(), 30.0))).clicked();
        if clicked || (index == *chosen && open.is_entered(ui)) {
            open.dialog = None;
            kit.send(action);
        }
    }
}
