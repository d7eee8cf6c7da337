//! Patterns that float under the pointer until they are placed, and a preview of what they will do.

mod ghost;
mod stamp;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::game::core::{
    Action, AddCommands, ChangeBoard, Command, Confirm, Group, Gui, Interface, InterfaceSystems,
    View, icon,
};
use crate::game::features::selection::TURNS;
use crate::game::widgets::{Widgets, edit_bar};
use ghost::Ghost;
use stamp::{DropStamp, NextPhase, Stamp};

pub use stamp::PickUp;

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("next-phase", icon::CARET_DOUBLE_RIGHT, NextPhase).key(Key::N).repeating(),
        Command::new("ghost", icon::GHOST, Action::change(|ghost: &mut Ghost| ghost.on ^= true))
            .key(Key::G)
            .on_when(|world| world.resource::<Ghost>().on),
    ];
    app.add_plugins((stamp::plugin, ghost::plugin))
        .add_commands(Group::Edit, 30, commands)
        .add_systems(Interface, bar.in_set(InterfaceSystems::Cards));
}

fn bar(mut widgets: Widgets, stamp: Res<Stamp>, gui: Res<Gui>, view: Res<View>) {
    let Some(scene) = stamp.source() else { return };
    edit_bar(&gui, &view, "stamp bar", TURNS.len() + 5, |ui| {
        ui.horizontal_wrapped(|ui| {
            TURNS.iter().chain(&["next-phase", "ghost"]).for_each(|id| widgets.button(ui, id));
            let open = widgets.icon(ui, icon::ARROW_SQUARE_OUT, false);
            if open.on_hover_text(widgets.text("open-instead")).clicked() {
                widgets.send(ChangeBoard::Open(Box::new(scene.clone())));
            }
            let place = widgets.icon(ui, icon::CHECK, false);
            if place.on_hover_text(widgets.text("stamp-place")).clicked() {
                widgets.send(Confirm);
            }
            widgets.cancel_button(ui, DropStamp);
        });
        ui.vertical_centered(|ui| widgets.note(ui, widgets.text("stamp-tip")));
    });
}
