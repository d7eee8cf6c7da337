//! The keyboard, through the table of commands.

use bevy_egui::egui::{Event, Key};

use crate::game::actions::Action;
use crate::game::commands;
use crate::game::ui::Gui;
use crate::life::Transform;

#[derive(Default)]
pub struct Keys {
    /// The key last pressed, until any is released: pressed again, it is repeating.
    held: Option<Key>,
    /// The last event was a `<` or `>`, whose key has been dealt with.
    typed_angle: bool,
}

impl Keys {
    pub fn read(&mut self, event: &Event, gui: &Gui, sent: &mut Vec<Action>) {
        let typed_angle = std::mem::take(&mut self.typed_angle);
        match *event {
            // egui has no keys for these two, and each layout puts them somewhere else.
            Event::Text(ref text) if (text == "<" || text == ">") && !gui.wants_keys() => {
                self.typed_angle = true;
                sent.push(Action::Turn(if text == "<" {
                    Transform::Anticlockwise
                } else {
                    Transform::Clockwise
                }));
            }
            Event::Key { key, pressed: true, modifiers, .. } if !typed_angle => {
                let repeating = self.held.replace(key) == Some(key) && !modifiers.command;
                let meant_for_a_panel =
                    gui.wants_keys() || (gui.has_focus() && is_for_focused_widget(key));
                let action = commands::for_key(key, modifiers).map(|command| &command.action);
                // The platform reports clipboard keys itself, as browsers allow nothing else.
                let wanted = |action: &&Action| {
                    !matches!(action, Action::Cut | Action::Copy | Action::Paste)
                        && (!repeating || repeats(action))
                };
                sent.extend(action.filter(|_| !meant_for_a_panel).filter(wanted).cloned());
            }
            Event::Key { pressed: false, .. } | Event::WindowFocused(_) => self.held = None,
            _ => {}
        }
    }
}

fn is_for_focused_widget(key: Key) -> bool {
    use Key::*;
    matches!(key, Space | Enter | ArrowLeft | ArrowRight | ArrowUp | ArrowDown)
}

fn repeats(action: &Action) -> bool {
    use Action::*;
    matches!(
        action,
        Step | StepBack | Faster | Slower | ZoomIn | ZoomOut | Pan(..) | Nudge(..) | NextPhase
    )
}
