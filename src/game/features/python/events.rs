//! Clicks and keys for a script that asks for them, in Golly's words, and Escape for any script.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium_runtime::script::Reply;

use super::run::{CLICK, ScriptRun};
use crate::game::core::{GameSystems, Gui, Stroke, ToolStroke};

pub(super) fn plugin(app: &mut App) {
    let is_running = |run: Res<ScriptRun>| run.is_running();
    app.add_observer(pass_click)
        .add_systems(Update, take_keys.run_if(is_running).before(GameSystems::Input));
}

fn pass_click(stroke: On<ToolStroke>, mut run: ResMut<ScriptRun>, gui: Res<Gui>) {
    let (&ToolStroke(CLICK, stroke), Some(running)) = (&*stroke, &mut run.running) else { return };
    let held = spelled(gui.context.input(|input| input.modifiers));
    running.reply(Reply::Event(match stroke {
        Stroke::Press(cell) => format!("click {} {} left {held}", cell.x, cell.y),
        Stroke::Release | Stroke::Cancel => "mup left".into(),
        Stroke::Drag(_) => return,
    }));
}

/// Escape stops the script whatever else has begun since, such as a selection that it made.
fn take_keys(mut run: ResMut<ScriptRun>, mut gui: ResMut<Gui>) {
    if gui.wants_keys() {
        return;
    }
    gui.events.retain(|event| {
        if let Event::Key { key: Key::Escape, pressed: true, repeat, .. } = event {
            if !repeat {
                run.stop();
            }
            return false;
        }
        let Some(running) = run.running.as_mut().filter(|it| it.is_listening) else { return true };
        let key = match event {
            Event::Text(text) => typed(text),
            Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => {
                name(*key).map(|name| format!("{name} {}", spelled(*modifiers)))
            }
            _ => return true,
        };
        key.into_iter().for_each(|key| running.reply(Reply::Event(format!("key {key}"))));
        false
    });
}

/// A sign that was typed, and its modifiers. A capital is its small letter with Shift.
fn typed(text: &str) -> Option<String> {
    let sign = text.parse::<char>().ok().filter(char::is_ascii_graphic)?;
    let held = if sign.is_ascii_uppercase() { "shift" } else { "none" };
    Some(format!("{} {held}", sign.to_ascii_lowercase()))
}

/// The name of a key that types no sign.
fn name(key: Key) -> Option<String> {
    use Key::*;
    let is_named = matches!(key, Space | Home | End | PageUp | PageDown | Insert | Delete)
        || matches!(key, ArrowLeft | ArrowRight | ArrowUp | ArrowDown)
        || (F1..=F24).contains(&key);
    match key {
        Enter => Some("return".into()),
        Backspace => Some("delete".into()),
        _ => is_named.then(|| key.name().to_lowercase()),
    }
}

fn spelled(modifiers: Modifiers) -> String {
    let Modifiers { alt, mac_cmd, ctrl, shift, .. } = modifiers;
    let all = [(alt, "alt"), (mac_cmd, "cmd"), (ctrl, "ctrl"), (shift, "shift")];
    let held = String::from_iter(all.into_iter().filter(|it| it.0).map(|it| it.1));
    if held.is_empty() { "none".into() } else { held }
}
