//! Patterns that float under the pointer until they are placed, and a preview of what they will do.

mod ghost;
mod marks;
mod mode;
mod stamp;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use ghost::Ghost;
use mode::{Combining, NextMode};
use stamp::{DropStamp, NextPhase};
pub use stamp::{PickUp, Stamp};

use crate::game::core::{
    Action, AddCommands, ChangeBoard, Command, Confirm, Group, Gui, Interface, InterfaceSystems,
    View, Workspace, icon,
};
use crate::game::features::selection::{SHIFTS, TURNS};
use crate::game::widgets::{GAP, Widgets, edit_bar};

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("next-phase", icon::CARET_DOUBLE_RIGHT, NextPhase).key(Key::N).repeating(),
        Command::new("ghost", icon::GHOST, Action::change(|ghost: &mut Ghost| ghost.on ^= true))
            .key(Key::G)
            .on_when(|world| world.resource::<Ghost>().on),
        Command::new("paste-mode", icon::UNITE, NextMode).shift(Key::M),
    ];
    app.add_plugins((stamp::plugin, ghost::plugin))
        .init_resource::<Combining>()
        .add_observer(mode::next)
        .add_commands(Group::Edit, 30, commands)
        .add_systems(Interface, marks::draw.in_set(InterfaceSystems::Marks))
        .add_systems(Interface, bar.in_set(InterfaceSystems::Cards));
}

fn bar(
    mut widgets: Widgets,
    (stamp, combining): (Res<Stamp>, Res<Combining>),
    (gui, mut view, workspace): (Res<Gui>, ResMut<View>, Res<Workspace>),
) {
    let Some(scene) = stamp.source() else { return };
    let phases = if widgets.is_enabled(SHIFTS[0]) { &SHIFTS[..] } else { &["next-phase"] };
    let has_modes = !workspace.in_challenge();
    let buttons = TURNS.len() + phases.len() + usize::from(has_modes) + 4;
    let taken = edit_bar(&gui, &view, "stamp bar", buttons, None, |ui| {
        ui.horizontal_wrapped(|ui| {
            TURNS.iter().chain(phases).chain(&["ghost"]).for_each(|id| widgets.button(ui, id));
            if has_modes {
                combining.button(ui, &mut widgets);
            }
            if widgets.icon_button(ui, icon::ARROW_SQUARE_OUT, "open-instead", false).clicked() {
                widgets.send(ChangeBoard::Open(Box::new(scene.clone())));
            }
            widgets.icon_action(ui, icon::CHECK, "stamp-place", Confirm);
            widgets.cancel_button(ui, DropStamp);
        });
        if has_modes {
            combining.choose(ui, &mut widgets);
        }
        ui.vertical_centered(|ui| widgets.note(ui, widgets.text("stamp-tip")));
    });
    // A puzzle fills the free part of the view, and moves to stay in it.
    if workspace.in_challenge() {
        view.free.min.y = (taken.bottom() + GAP).min(view.free.center().y);
    }
}
