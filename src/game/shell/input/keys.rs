//! The keyboard, through the registry of commands.

use bevy_egui::egui::{Event, Key, Modifiers};

use crate::game::core::{Command, CommandRegistry, Gui};

#[derive(Default)]
pub struct Keys {
    /// The key last pressed, until any is released: pressed again, it is repeating.
    held: Option<Key>,
    /// The last event was a `<` or `>`, so a key event for it, if one follows, is to be left out.
    typed_angle: bool,
}

impl Keys {
    pub fn is_held(&self, key: Key) -> bool {
        self.held == Some(key)
    }

    /// The command that `event` asks for.
    pub fn read<'a>(
        &mut self,
        event: &Event,
        gui: &Gui,
        commands: &'a CommandRegistry,
    ) -> Option<&'a Command> {
        let typed_angle = std::mem::take(&mut self.typed_angle);
        match *event {
            // egui has no keys for these two, and each layout puts them somewhere else.
            Event::Text(ref text) if (text == "<" || text == ">") && !gui.wants_keys() => {
                self.typed_angle = true;
                commands
                    .for_key(if text == "<" { Key::Comma } else { Key::Period }, Modifiers::SHIFT)
            }
            // The key beside Z on an ISO keyboard has no event of its own, so this may be another.
            Event::Key { key, pressed: true, modifiers, .. }
                if typed_angle && types(key, modifiers) =>
            {
                None
            }
            Event::Key { key, pressed: true, modifiers, .. } => {
                let repeating = self.held == Some(key) && !modifiers.command;
                // A browser on a Mac reports no release of a key while Cmd is down.
                self.held = (!modifiers.mac_cmd).then_some(key);
                let is_for_a_panel =
                    gui.wants_keys() || (gui.has_focus() && is_for_focused_widget(key));
                // These arrive as the platform's events, since browsers allow nothing else.
                let is_for_clipboard =
                    modifiers.command_only() && matches!(key, Key::C | Key::X | Key::V);
                commands.for_key(key, modifiers).filter(|command| {
                    !is_for_a_panel && !is_for_clipboard && (command.repeats || !repeating)
                })
            }
            Event::Key { pressed: false, .. } | Event::WindowFocused(_) => {
                self.held = None;
                None
            }
            _ => None,
        }
    }
}

/// Whether the key types a character, whose text then comes just before it. Ctrl+Alt is AltGr.
fn types(key: Key, modifiers: Modifiers) -> bool {
    let is_character = key.symbol_or_name().len() == 1 || key == Key::Minus;
    is_character && (!modifiers.command || modifiers.alt)
}

fn is_for_focused_widget(key: Key) -> bool {
    use Key::*;
    matches!(key, Space | Enter | ArrowLeft | ArrowRight | ArrowUp | ArrowDown)
}
