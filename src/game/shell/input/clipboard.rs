//! Copy, cut and paste go to a text field if one has the keyboard, and otherwise to the game.

use bevy::prelude::*;
use bevy_egui::EguiInput;
use bevy_egui::egui::{Event, Key, OutputCommand};

use crate::game::core::Gui;
use crate::game::platform::{self, PlatformError, PlatformEvent};

/// Delivers the platform's events. It runs once the keys have their modifiers.
pub fn route_clipboard(
    mut input: Single<&mut EguiInput>,
    mut delivered: MessageWriter<PlatformEvent>,
    mut held: Local<Option<Key>>,
    gui: Res<Gui>,
) {
    let is_typing = gui.wants_keys();
    let mut deliver = |event| match event {
        PlatformEvent::Copy if is_typing => Some(Event::Copy),
        PlatformEvent::Cut if is_typing => Some(Event::Cut),
        PlatformEvent::Paste(text) if is_typing => Some(Event::Paste(text)),
        PlatformEvent::Failed(PlatformError::NothingToPaste) if is_typing => None,
        other => {
            delivered.write(other);
            None
        }
    };
    let mut events: Vec<_> = platform::take_events().into_iter().filter_map(&mut deliver).collect();
    for event in std::mem::take(&mut input.events) {
        let request = match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                let is_new = held.replace(key) != Some(key);
                (is_new && modifiers.command_only()).then(|| platform::clipboard_key(key)).flatten()
            }
            Event::Key { .. } | Event::WindowFocused(_) => {
                *held = None;
                None
            }
            _ => None,
        };
        events.push(event);
        events.extend(request.and_then(&mut deliver));
    }
    input.events = events;
}

/// What a text field has copied in this frame.
pub fn copied_text(gui: &Gui) -> Option<String> {
    let commands = gui.context.output_mut(|output| std::mem::take(&mut output.commands));
    commands.into_iter().rev().find_map(|command| match command {
        OutputCommand::CopyText(text) if !text.is_empty() => Some(text),
        _ => None,
    })
}
