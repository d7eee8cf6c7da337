//! The Learn path: tours and challenges in chapters, with progress and a next step.

mod panel;
mod path;
mod progress;
mod tab;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use path::{CHAPTERS, Step};
pub use tab::LEARN_TAB;

use crate::game::core::{AddCommands, Command, Group, ManageScenes, Translations, icon};
use crate::game::shell::{AddPaletteEntries, AddTab, PaletteEntry, ShowTab};

pub(super) fn plugin(app: &mut App) {
    let next = Command::new("learn-next", icon::ARROW_RIGHT, progress::GoOn)
        .shift(Key::L)
        .on_when(|world| world.resource::<progress::Current>().0.is_some());
    app.add_plugins(progress::plugin)
        .add_commands(Group::Learn, 0, vec![next])
        .add_tab(2, LEARN_TAB, panel::show)
        .add_palette_entries(palette_entries)
        .add_observer(refresh);
}

/// Another window or tab may have saved a puzzle since.
fn refresh(show: On<ShowTab>, mut commands: Commands) {
    if show.0 == LEARN_TAB {
        commands.trigger(ManageScenes::Refresh);
    }
}

/// The library offers the tours.
fn palette_entries(translations: &Translations) -> Vec<PaletteEntry> {
    let entry = |step: Step| PaletteEntry {
        icon: icon::TROPHY,
        label: step.name(translations),
        detail: translations.get("learn-challenge"),
        keywords: translations.get("learn-challenge"),
        action: step.action(translations),
    };
    path::steps().filter(|step| matches!(step, Step::Challenge(_))).map(entry).collect()
}
