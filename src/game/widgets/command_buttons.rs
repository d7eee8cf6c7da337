//! Widgets for the commands in the registry. One whose feature is absent draws nothing.

use bevy_egui::egui::{self, Key, KeyboardShortcut, Response, Ui};

use super::controls::{BUTTON, Widgets};
use crate::game::core::{Action, Command, Place, icon};

impl Widgets<'_> {
    /// The command's icon, with its label and key as a tooltip.
    pub fn button(&mut self, ui: &mut Ui, id: &str) {
        let Some(command) = self.commands.get(id) else { return };
        let add = |ui: &mut Ui| match command.icon_when_on.filter(|_| command.is_on) {
            Some(icon) => self.icon(ui, icon, false),
            None => self.icon(ui, command.icon, command.is_on),
        };
        let response = if command.is_enabled { add(ui) } else { ui.add_enabled(false, add) };
        self.bind(response, id);
    }

    /// A button for each of the commands at `place`.
    pub fn buttons(&mut self, ui: &mut Ui, place: Place) {
        for id in self.commands.at(place) {
            self.button(ui, id);
        }
    }

    /// The command as a button with its icon and label.
    pub fn labelled(&mut self, ui: &mut Ui, id: &str) {
        let Some(command) = self.commands.get(id) else { return };
        let button = egui::Button::new(self.titled(command.icon, id));
        self.bind(ui.add_enabled(command.is_enabled, button), id);
    }

    /// The command as a checkbox.
    pub fn switch(&mut self, ui: &mut Ui, id: &str) {
        let Some(mut on) = self.commands.get(id).map(|command| command.is_on) else { return };
        self.bind(self.checkbox(ui, &mut on, id), id);
    }

    /// The command as a row of a menu: icon, label and key.
    pub fn menu_item(&mut self, ui: &mut Ui, id: &str) {
        let Some(command) = self.commands.get(id) else { return };
        let mut label = egui::RichText::new(format!("{}   {}", command.icon, self.text(id)));
        if command.is_on {
            label = label.color(self.theme.accent);
        }
        let button = egui::Button::new(label).shortcut_text(self.shortcut(ui, command));
        if ui.add_enabled(command.is_enabled, button).clicked() {
            self.send(command.action.clone());
            ui.close();
        }
    }

    /// The command's button, if it can be pressed.
    pub fn button_if_enabled(&mut self, ui: &mut Ui, id: &str) {
        if self.is_enabled(id) {
            self.button(ui, id);
        }
    }

    pub fn is_enabled(&self, id: &str) -> bool {
        self.commands.get(id).is_some_and(|command| command.is_enabled)
    }

    pub fn is_on(&self, id: &str) -> bool {
        self.commands.get(id).is_some_and(|command| command.is_on)
    }

    /// Makes any widget send the command, and gives it that command's tooltip.
    pub fn bind(&mut self, response: Response, id: &str) {
        self.activate(&response, id);
        self.explain(response, id);
    }

    /// Makes a widget that has words of its own send the command.
    pub fn activate(&mut self, response: &Response, id: &str) {
        if let Some(command) = self.commands.get(id).filter(|_| response.clicked()) {
            self.send(command.action.clone());
        }
    }

    /// A cross that sends `cancel`. Escape does the same, if nothing else has begun since.
    pub fn cancel_button(&mut self, ui: &mut Ui, cancel: impl Into<Action>) {
        let response = self.icon(ui, icon::X, false);
        if response.clicked() {
            self.send(cancel);
        }
        self.explain(response, "cancel");
    }

    /// A progress bar that leaves room for a cancel button, and that button.
    pub fn progress(&mut self, ui: &mut Ui, done: f32, cancel: impl Into<Action>) {
        ui.horizontal(|ui| {
            let width = ui.available_width() - BUTTON - ui.spacing().item_spacing.x;
            ui.add(egui::ProgressBar::new(done).desired_width(width).desired_height(8.0));
            self.cancel_button(ui, cancel);
        });
    }

    /// A command's first shortcut. It is empty if there is none, or the player is using a finger.
    pub fn shortcut(&self, ui: &Ui, command: &Command) -> String {
        let keys =
            self.commands.working_keys(command).next().filter(|_| !self.translations.is_for_touch);
        keys.map(|keys| self.spell_keys(ui, keys)).unwrap_or_default()
    }

    /// A shortcut as it is printed on the keys.
    pub fn spell_keys(&self, ui: &Ui, keys: &KeyboardShortcut) -> String {
        let key = match keys.logical_key {
            Key::Period if keys.modifiers.shift => return ">".into(),
            Key::Comma if keys.modifiers.shift => return "<".into(),
            Key::ArrowLeft => icon::ARROW_LEFT,
            Key::ArrowRight => icon::ARROW_RIGHT,
            Key::ArrowUp => icon::ARROW_UP,
            Key::ArrowDown => icon::ARROW_DOWN,
            Key::Escape => "Esc",
            key => key.symbol_or_name(),
        };
        let command = if ui.ctx().os().is_mac() { "Cmd" } else { "Ctrl" };
        let egui::Modifiers { command: is_command, ctrl, alt, shift, .. } = keys.modifiers;
        let held =
            [(is_command, command), (ctrl, "Ctrl"), (alt, "Alt"), (shift, "Shift"), (true, key)];
        let translated = |name: &str| {
            let id = format!("key-{}", name.to_lowercase());
            self.translations.find(&id, &[]).unwrap_or_else(|| name.to_owned())
        };
        let names: Vec<_> = held.iter().filter(|key| key.0).map(|key| translated(key.1)).collect();
        names.join("+")
    }

    fn explain(&self, response: Response, id: &str) {
        let Some(command) = self.commands.get(id) else { return };
        self.set_label(&response, || self.text(id));
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(self.text(id));
                ui.weak(self.shortcut(ui, command));
            });
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip);
    }
}
