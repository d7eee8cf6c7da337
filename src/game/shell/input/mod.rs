//! Keys, mouse and touch become actions.
//!
//! Events are read in the order they came, not sampled once a frame, so a quick stroke or a
//! click within one slow frame loses nothing.

mod clipboard;
mod keys;
mod modifiers;
mod mouse;
mod touch;

use bevy::prelude::*;
use bevy_egui::egui::CursorIcon;

use crate::game::core::{
    Action, CommandRegistry, GameSystems, Gui, Interface, InterfaceSystems, ToolKind, Tools, View,
};

pub use clipboard::{copied_text, route_clipboard};
pub use modifiers::correct_modifiers;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_events.in_set(GameSystems::Input))
        .add_systems(Interface, set_cursor.in_set(InterfaceSystems::Marks));
}

#[derive(Default)]
struct Devices {
    keys: keys::Keys,
    mouse: mouse::Mouse,
    touch: touch::Touch,
}

fn read_events(
    mut gui: ResMut<Gui>,
    mut devices: Local<Devices>,
    mut actions: MessageWriter<Action>,
    view: Res<View>,
    tools: Res<Tools>,
    commands: Res<CommandRegistry>,
) {
    let mut sent = Vec::new();
    let pans = tools.active().kind == ToolKind::Pans;
    for event in std::mem::take(&mut gui.events) {
        sent.extend(devices.keys.read(&event, &gui, &commands));
        // The first finger is also reported as a mouse, for the panels.
        if !devices.touch.read(&event, &gui, &view, pans, &mut sent) {
            devices.mouse.read(&event, &gui, &view, pans, &mut sent);
        }
    }
    devices.touch.end_frame();
    gui.hover = devices.mouse.position.filter(|&point| gui.is_board(point));
    actions.write_batch(sent);
}

fn set_cursor(tools: Res<Tools>, gui: Res<Gui>) {
    if gui.hover.is_some() {
        gui.context.set_cursor_icon(match tools.active().kind {
            ToolKind::Pans => CursorIcon::Grab,
            ToolKind::Points => CursorIcon::Default,
            ToolKind::Draws | ToolKind::Places => CursorIcon::Crosshair,
        });
    }
}
