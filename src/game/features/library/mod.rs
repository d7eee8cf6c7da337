//! The Library tab: built-in and saved scenes. The built-in ones are in the command palette too.

mod catalogue;
mod details;
mod gallery;
mod thumbnails;

use bevy::prelude::*;

use crate::game::core::{Translations, icon};
use crate::game::features::files::ManageScenes;
use crate::game::features::stamps::PickUp;
use crate::game::shell::{AddPaletteEntries, AddTab, PaletteEntry, ShowTab, Tab};
use crate::library::{BuiltIn, built_in};

pub use gallery::Gallery;

pub const LIBRARY_TAB: Tab = Tab { id: "tab-library", icon: icon::BOOKS, number: 1 };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>()
        .add_tab(LIBRARY_TAB, gallery::show)
        .add_palette_entries(stamps)
        .add_observer(refresh);
}

/// Another window or tab may have saved something since.
fn refresh(show: On<ShowTab>, mut commands: Commands) {
    if show.0 == LIBRARY_TAB {
        commands.trigger(ManageScenes::Refresh);
    }
}

fn stamps(translations: &Translations) -> Vec<PaletteEntry> {
    let entry = |BuiltIn { stem, scene }: &BuiltIn| PaletteEntry {
        icon: icon::STAMP,
        label: translations.scene_name(&scene.name),
        detail: translations.get("stamp"),
        keywords: catalogue::other_names(scene, Some(stem)),
        action: PickUp(Box::new(scene.clone())).into(),
    };
    built_in().iter().map(entry).collect()
}
