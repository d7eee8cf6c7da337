//! Gives each key the modifiers that were down when it was pressed.
//!
//! bevy_egui uses those that are down at the end of the frame. On a slow frame a whole Ctrl+Z
//! comes and goes in between, and would arrive as a plain Z, and be typed. It also reports them as
//! changed in every frame, which egui answers by asking for another, so the game would never rest.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::EguiInput;
use bevy_egui::egui::{Event, Modifiers};
use bevy_egui::helpers::bevy_to_egui_physical_key;

use crate::game::core::Gui;

/// Gives a key's release the name that its press had. It runs before anything reads the keys.
///
/// Modifiers are followed by name, but a key's name depends on the others that are down: on X11,
/// Alt is Meta while Shift is held. A release under another name would leave the key stuck.
pub fn name_keys_alike(
    mut keys: MessageMutator<KeyboardInput>,
    mut down: Local<Vec<(KeyCode, Key)>>,
) {
    for key in keys.read() {
        let known = down.iter().position(|(code, _)| *code == key.key_code);
        let pressed_as = known.map(|index| down.swap_remove(index).1);
        let is_alt = matches!(key.key_code, KeyCode::AltLeft | KeyCode::AltRight);
        if is_alt && key.logical_key == Key::Meta {
            key.logical_key = Key::Alt;
        }
        if key.state.is_pressed() {
            down.push((key.key_code, key.logical_key.clone()));
        } else if let Some(name) = pressed_as {
            key.logical_key = name;
        }
    }
}

pub fn correct_modifiers(
    mut input: Single<&mut EguiInput>,
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: Local<Modifiers>,
    gui: Res<Gui>,
) {
    let on_mac = gui.context.os().is_mac();
    let mut presses = Vec::new();
    for key in keys.read() {
        let down = key.state.is_pressed();
        match key.logical_key {
            Key::Shift => held.shift = down,
            Key::Alt => held.alt = down,
            Key::Control => held.ctrl = down,
            Key::Super | Key::Meta => held.mac_cmd = down && on_mac,
            _ if down => {
                held.command = if on_mac { held.mac_cmd } else { held.ctrl };
                presses.push((bevy_to_egui_physical_key(&key.key_code), *held));
            }
            _ => {}
        }
    }
    let mut events = Vec::new();
    for mut event in std::mem::take(&mut input.events) {
        if let Event::Key { physical_key, pressed: true, modifiers, .. } = &mut event
            && let Some(index) = presses.iter().position(|(key, _)| key == physical_key)
        {
            *modifiers = presses.remove(index).1;
            // A key's text comes just before it. With Alt too, it is AltGr, which does type.
            events.pop_if(|text| {
                matches!(text, Event::Text(_)) && modifiers.command && !modifiers.alt
            });
        }
        events.push(event);
    }
    input.events = events;
    let mut known = gui.context.input(|input| input.modifiers);
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut known, now) != now,
        _ => true,
    });
    if focus_lost.read().count() > 0 {
        *held = Modifiers::NONE;
    }
}
