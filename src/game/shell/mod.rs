//! Where panels go: the bars, the tabs, dialogs, help and the palette. It knows no feature, and
//! shows what they register.

mod announcing;
mod dialogs;
mod focus;
mod help;
mod input;
mod layout;
mod notices;
mod palette;
mod parts;
mod questions;
mod side_panel;
mod tool_strip;
mod top_bar;

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
pub use dialogs::{Dialog, Form};
pub use input::{correct_modifiers, name_keys_alike, route_clipboard};
pub use palette::{AddPaletteEntries, PaletteEntry};
pub use parts::{AddPart, Slot};
pub use questions::{ask_to_delete, ask_to_rename};
pub use side_panel::{AddTab, HideSheet, ShowTab, Tab};

use crate::game::core::{
    AddCommands, Cancel, Command, Group, Gui, Interface, InterfaceSystems, Replaced, Theme, Toasts,
    Translations, icon,
};
use crate::game::platform::Outgoing;

pub fn plugin(app: &mut App) {
    app.init_resource::<parts::Parts>()
        .add_plugins((input::plugin, side_panel::plugin, dialogs::plugin, palette::plugin))
        .add_plugins(help::plugin)
        .add_observer(|_: On<Replaced>, mut toasts: ResMut<Toasts>| toasts.forget_remarks())
        .add_commands(
            Group::Edit,
            u8::MAX,
            vec![Command::new("cancel", icon::X, Cancel).key(Key::Escape)],
        )
        .add_systems(Interface, layout::lay_out.in_set(InterfaceSystems::Panels))
        .add_systems(
            Interface,
            (notices::show, dialogs::show, announcing::describe_board, finish)
                .chain()
                .in_set(InterfaceSystems::Notices),
        );
}

fn finish(
    mut gui: ResMut<Gui>,
    mut translations: ResMut<Translations>,
    mut outgoing: MessageWriter<Outgoing>,
    theme: Res<Theme>,
) {
    if let Some(is_finger) = input_is_finger(&gui) {
        translations.bypass_change_detection().is_for_touch = is_finger;
    }
    gui.note_focus();
    focus::draw_ring(&gui.context, &theme);
    outgoing.write_batch(input::copied_text(&gui).map(Outgoing::Clipboard));
}

/// Whether this frame's input came from a finger, or from a mouse or keyboard, if it tells.
fn input_is_finger(gui: &Gui) -> Option<bool> {
    let is_finger = |event: &Event| match event {
        Event::Touch { .. } => Some(true),
        // A finger is reported as a mouse too, and a phone types into fields with keys.
        Event::PointerButton { pressed: true, .. } | Event::MouseWheel { .. } => Some(false),
        Event::Key { pressed: true, .. } if !gui.has_focus() => Some(false),
        _ => None,
    };
    gui.context.input(|input| input.events.iter().filter_map(is_finger).max())
}
