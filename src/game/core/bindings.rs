//! The keys that the player has given to commands, in place of their own.

use std::collections::BTreeMap;

use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

/// Shortcuts such as `Ctrl+Shift+K`, by the command's id. Ctrl is Cmd on a Mac.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<String, Vec<String>>);

impl Bindings {
    /// Browsers deliver the clipboard's keys themselves, and Escape also closes dialogs.
    pub const FIXED: [&str; 4] = ["cut", "copy", "paste", "cancel"];

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys of the command `id`, if the player has changed them.
    pub fn of(&self, id: &str) -> Option<Vec<KeyboardShortcut>> {
        let names = self.0.get(id).filter(|_| !Self::FIXED.contains(&id))?;
        Some(names.iter().filter_map(|name| Self::parse(name)).collect())
    }

    /// Gives the command `id` these keys. Its `defaults` are not stored, so that they can change.
    pub fn set(&mut self, id: &str, keys: &[KeyboardShortcut], defaults: &[KeyboardShortcut]) {
        if keys == defaults {
            self.0.remove(id);
        } else {
            self.0.insert(id.into(), keys.iter().map(spell).collect());
        }
    }

    /// The shortcut that a press of `key` stands for.
    pub fn pressed(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
        // Where Ctrl is the command key, it is reported as both.
        let ctrl = modifiers.ctrl && (modifiers.mac_cmd || !modifiers.command);
        KeyboardShortcut::new(Modifiers { ctrl, mac_cmd: false, ..modifiers }, key)
    }

    pub fn parse(mut name: &str) -> Option<KeyboardShortcut> {
        let [command, ctrl, alt, shift] =
            PREFIXES.map(|prefix| name.strip_prefix(prefix).map(|rest| name = rest).is_some());
        let modifiers = Modifiers { command, ctrl, alt, shift, mac_cmd: false };
        Some(KeyboardShortcut::new(modifiers, Key::from_name(name)?))
    }
}

/// `Control` is a Mac's own key of that name.
const PREFIXES: [&str; 4] = ["Ctrl+", "Control+", "Alt+", "Shift+"];

fn spell(keys: &KeyboardShortcut) -> String {
    let Modifiers { command, ctrl, alt, shift, .. } = keys.modifiers;
    let held = PREFIXES.into_iter().zip([command, ctrl, alt, shift]);
    let held = held.filter_map(|(prefix, is_held)| is_held.then_some(prefix));
    held.chain([keys.logical_key.name()]).collect()
}
