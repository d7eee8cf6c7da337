//! Keys, mouse and touch become actions.
//!
//! Events are read in the order they came, not sampled once a frame, so a quick stroke or a
//! click within one slow frame loses nothing.

mod keys;
pub(super) mod modifiers;
mod mouse;
mod touch;

use bevy::prelude::*;

use super::GameSystems;
use super::actions::Action;
use super::camera::View;
use super::tools::{Tool, Tools};
use super::ui::Gui;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_events.in_set(GameSystems::Input));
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
) {
    let mut sent = Vec::new();
    let pans = tools.tool == Tool::Hand;
    for event in std::mem::take(&mut gui.events) {
        devices.keys.read(&event, &gui, &mut sent);
        // The first finger is also reported as a mouse, for the panels.
        if !devices.touch.read(&event, &gui, &view, pans, &mut sent) {
            devices.mouse.read(&event, &gui, &view, pans, &mut sent);
        }
    }
    devices.touch.end_frame();
    gui.hover = devices.mouse.position.filter(|&point| gui.is_board(point));
    actions.write_batch(sent);
}
