//! The dialog in which keys are given to commands.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::golly;
use crate::game::core::{Bindings, Command, Settings, folded, has_words, icon};
use crate::game::shell::Form;
use crate::game::widgets::Widgets;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    settings: Res<Settings>,
    mut listening: Local<Option<&'static str>>,
    mut own: Local<Option<Bindings>>,
) {
    let mut keys = settings.keys.clone();
    if let Some(command) = listening.and_then(|id| widgets.commands.get(id))
        && let Some(pressed) = take_key(ui)
    {
        *listening = None;
        if pressed.logical_key != Key::Escape && !command.keys.contains(&pressed) {
            keys.set(command.id, &[&command.keys[..], &[pressed]].concat(), &command.default_keys);
        }
    }
    listening.take_if(|_| ui.input(|input| input.pointer.any_pressed()));

    let presets =
        [(Bindings::default(), "keys-default"), (golly::keys(&widgets.commands), "keys-golly")];
    // The player's own stay on offer while they try a preset.
    if presets.iter().all(|(preset, _)| *preset != keys) {
        *own = Some(keys.clone());
    }
    let presets = presets.into_iter().chain(own.clone().map(|own| (own, "keys-own")));
    let presets = presets.map(|(preset, id)| (preset, widgets.text(id)));
    keys = widgets.choice_of(ui, keys.clone(), presets).unwrap_or(keys);
    widgets.note(ui, widgets.text("keys-note"));
    widgets.field(ui, &mut form.text, "keys-search");
    let query = folded(&form.text);
    let is_listed = |command: &&Command| {
        !Bindings::FIXED.contains(&command.id)
            && has_words(&folded(&widgets.text(command.id)), &query)
    };
    let listed = Vec::from_iter(widgets.commands.all().iter().filter(is_listed));
    for group in listed.chunk_by(|a, b| a.group() == b.group()) {
        widgets.section(ui, group[0].group().label());
        for command in group {
            row(ui, &widgets, command, &mut keys, &mut listening);
        }
    }
    if keys != settings.keys {
        widgets.send(Settings { keys, ..settings.clone() }.into_action());
    }
}

/// The key that was pressed in this frame, which nothing else then hears of.
fn take_key(ui: &Ui) -> Option<KeyboardShortcut> {
    let shortcut = |event: &Event| match *event {
        // As the game reads them: see `shell::input::keys`.
        Event::Text(ref text) if text == "<" => Some((Modifiers::SHIFT, Key::Comma)),
        Event::Text(ref text) if text == ">" => Some((Modifiers::SHIFT, Key::Period)),
        // Tab moves between widgets.
        Event::Key { key, pressed: true, modifiers, .. } if key != Key::Tab => {
            Some((modifiers, key))
        }
        _ => None,
    };
    ui.input_mut(|input| {
        let (modifiers, key) = input.events.iter().find_map(shortcut)?;
        input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
        Some(Bindings::pressed(modifiers, key))
    })
}

fn row(
    ui: &mut Ui,
    widgets: &Widgets,
    command: &Command,
    keys: &mut Bindings,
    listening: &mut Option<&'static str>,
) {
    let buttons = |ui: &mut Ui| {
        let is_listening = *listening == Some(command.id);
        let label = if is_listening { widgets.text("keys-press") } else { icon::PLUS.into() };
        let add = ui.add(egui::Button::new(label).selected(is_listening));
        widgets.set_label(&add, || {
            format!("{}: {}", widgets.text(command.id), widgets.text("keys-add"))
        });
        if add.on_hover_text(widgets.text("keys-add")).clicked() {
            *listening = Some(command.id);
        }
        for key in command.keys.iter().rev() {
            let label = format!("{}  {}", widgets.spell_keys(ui, key), icon::X);
            let remove = ui.button(label);
            widgets.set_label(&remove, || {
                format!("{}: {}", key.logical_key.name(), widgets.text("keys-remove"))
            });
            if remove.on_hover_text(widgets.text("keys-remove")).clicked() {
                let others = Vec::from_iter(command.keys.iter().copied().filter(|it| it != key));
                keys.set(command.id, &others, &command.default_keys);
            }
        }
    };
    let sides = egui::Sides::new().shrink_left().truncate();
    sides.show(ui, |ui| ui.label(widgets.text(command.id)), buttons);
    for other in widgets.commands.conflicts(command) {
        let text = widgets.translations.with("keys-conflict", &[("name", &widgets.text(other.id))]);
        widgets.problem(ui, format!("{}  {text}", icon::WARNING));
    }
}
