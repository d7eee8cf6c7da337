//! Where panels go: the bars, the tabs, dialogs, help and the palette. It knows no feature, and
//! shows what they register.

mod dialogs;
mod help;
mod input;
mod layout;
mod notices;
mod palette;
mod parts;
mod side_panel;
mod tool_strip;
mod top_bar;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use egui_phosphor::regular as icon;

use crate::game::core::{AddCommands, Cancel, Command, Group, Gui, Interface, InterfaceSystems};
use crate::game::platform::Outgoing;

pub use dialogs::{Dialog, Form};
pub use input::{correct_modifiers, route_clipboard};
pub use palette::{AddPaletteEntries, PaletteEntry};
pub use parts::{AddPart, Slot};
pub use side_panel::{AddTab, HideSheet, ShowTab, Tab};

pub fn plugin(app: &mut App) {
    app.init_resource::<parts::Parts>()
        .add_plugins((input::plugin, side_panel::plugin, dialogs::plugin, palette::plugin))
        .add_plugins(help::plugin)
        .add_commands(
            Group::Edit,
            u8::MAX,
            vec![Command::new("cancel", icon::X, Cancel).key(Key::Escape)],
        )
        .add_systems(Interface, layout::lay_out.in_set(InterfaceSystems::Panels))
        .add_systems(
            Interface,
            (notices::show, dialogs::show, finish).chain().in_set(InterfaceSystems::Notices),
        );
}

fn finish(mut gui: ResMut<Gui>, mut outgoing: MessageWriter<Outgoing>) {
    gui.note_focus();
    outgoing.write_batch(input::copied_text(&gui).map(Outgoing::Clipboard));
}
