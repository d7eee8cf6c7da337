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

    pub fn parse(name: &str) -> Option<KeyboardShortcut> {
        let (command, name) = name.strip_prefix("Ctrl+").map_or((false, name), |it| (true, it));
        let (shift, name) = name.strip_prefix("Shift+").map_or((false, name), |it| (true, it));
        let modifiers = Modifiers { command, shift, ..Modifiers::NONE };
        Some(KeyboardShortcut::new(modifiers, Key::from_name(name)?))
    }
}

fn spell(keys: &KeyboardShortcut) -> String {
    let held = |is_held, name| if is_held { name } else { "" };
    let (command, shift) = (keys.modifiers.command, keys.modifiers.shift);
    [held(command, "Ctrl+"), held(shift, "Shift+"), keys.logical_key.name()].concat()
}
