//! The dialogs of settings and keys, and the commands for the theme and full screen.

mod dialog;
mod golly;
mod keys;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{Action, AddCommands, Command, Group, Place, Settings, icon};
use crate::game::platform;
use crate::game::shell::Dialog;

pub(super) fn plugin(app: &mut App) {
    let toggle_dark = Action::change(|settings: &mut Settings| settings.dark ^= true);
    let looks = vec![
        Command::new("dark", icon::MOON, toggle_dark),
        Command::new("full-screen", icon::ARROWS_OUT, ToggleFullScreen)
            .key(Key::F11)
            .at(Place::PlacesMenu, 50),
    ];
    let settings = Command::new("settings", icon::GEAR, Dialog::new("settings", dialog::show));
    let keys =
        Command::new("keys", icon::KEYBOARD, Dialog::new("keys", keys::show).with_width(520.0));
    app.add_commands(Group::View, 20, looks)
        .add_commands(Group::Interface, 110, vec![settings.at(Place::GameMenu, 10), keys])
        .add_observer(|_: On<ToggleFullScreen>, mut window: Single<&mut Window>| {
            platform::toggle_full_screen(&mut window);
        });
}

#[derive(Event, Clone)]
struct ToggleFullScreen;
