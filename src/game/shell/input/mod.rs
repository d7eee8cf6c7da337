//! Keys, mouse and touch become actions.
//!
//! Events are read in the order they came, not sampled once a frame, so a quick stroke or a
//! click within one slow frame loses nothing.

mod clipboard;
mod cursor;
mod keys;
mod modifiers;
mod mouse;
mod presses;
mod touch;

use bevy::input::mouse::MouseWheel;
use bevy::prelude::*;
use bevy_egui::EguiPreUpdateSet;
use bevy_egui::egui::{CursorIcon, Event, Key};
pub use clipboard::{copied_text, route_clipboard};
pub use cursor::CellCursor;
pub use modifiers::{correct_modifiers, name_keys_alike};

use crate::game::core::{
    Action, Awake, CommandRegistry, Confirm, GameSystems, Gui, Interface, InterfaceSystems,
    ToolKind, Tools, View, Workspace,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MouseWheel>()
        .add_plugins(cursor::plugin)
        .add_systems(PreUpdate, mouse::wheel_to_points.before(EguiPreUpdateSet::ProcessInput))
        .add_systems(Update, read_events.in_set(GameSystems::Input))
        .add_systems(Interface, set_cursor.before(InterfaceSystems::Marks));
}

#[derive(Default)]
struct Devices {
    keys: keys::Keys,
    mouse: mouse::Mouse,
    touch: touch::Touch,
    presses: presses::Presses,
}

fn read_events(
    mut gui: ResMut<Gui>,
    mut devices: Local<Devices>,
    mut actions: MessageWriter<Action>,
    mut cursor: ResMut<CellCursor>,
    (view, tools, workspace): (Res<View>, Res<Tools>, Res<Workspace>),
    commands: Res<CommandRegistry>,
    (time, mut awake): (Res<Time<Real>>, ResMut<Awake>),
) {
    let mut sent = Vec::new();
    let (events, devices) = (std::mem::take(&mut gui.events), &mut *devices);
    let situation = presses::Situation { gui: &gui, view: &view, tools: &tools };
    devices.presses.start_frame(time.delta(), awake.was_idle());
    for event in events {
        if cursor.read(&event, (&situation, workspace.in_challenge()), &mut sent) {
            continue;
        }
        let is_new_press = !devices.keys.is_held(Key::Enter);
        let command =
            devices.keys.read(&event, &gui, &commands).map(|command| command.action.clone());
        // Enter belongs to a temporary tool for as long as there is one.
        let is_enter = matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
        if is_enter && tools.temporary.is_some() && !gui.wants_keys() && !gui.has_focus() {
            sent.extend(is_new_press.then(|| Confirm.into()));
        } else {
            sent.extend(command);
        }
        // The first finger is also reported as a mouse, for the panels.
        if !devices.touch.read(&event, &situation, &mut devices.presses, &mut sent) {
            devices.mouse.read(&event, &situation, &mut devices.presses, &mut sent);
        }
    }
    devices.touch.end_frame();
    if devices.presses.is_just_released() {
        // So that the time until the next frame is known to be work, and not rest.
        awake.for_a_frame();
    }
    gui.hover = cursor.point(&view).or(devices.mouse.position.filter(|&point| gui.is_board(point)));
    actions.write_batch(sent);
}

fn set_cursor(tools: Res<Tools>, gui: Res<Gui>, view: Res<View>) {
    if gui.hover.is_some() {
        gui.context.set_cursor_icon(match tools.active().kind {
            _ if tools.pans(&view) => CursorIcon::Grab,
            ToolKind::Points => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        });
    }
}
