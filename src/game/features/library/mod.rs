//! The Library tab: built-in and saved scenes, and the player's collections. The built-in scenes
//! are in the command palette too.

mod catalogue;
mod collections;
mod details;
mod gallery;
mod sources;
mod thumbnails;

use bevy::prelude::*;
pub use collections::Collections;
use collections::{CollectionAdded, ManageCollections};
pub use gallery::Gallery;
use vivarium_library::{BuiltIn, built_in};

use crate::game::core::{
    AddCommands, ChangeBoard, Command, Group, ManageScenes, Place, Translations, icon,
};
use crate::game::features::stamps::PickUp;
use crate::game::shell::{AddPaletteEntries, AddTab, PaletteEntry, ShowTab, Tab};

pub const LIBRARY_TAB: Tab = Tab { id: "tab-library", icon: icon::BOOKS };

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("add-folder", icon::FOLDER_PLUS, ManageCollections::PickFolder)
            .at(Place::CollectionMenu, 5),
        Command::new("read-collections", icon::ARROW_CLOCKWISE, ManageCollections::Refresh)
            .enabled_when(|world| !world.resource::<Collections>().sources.is_empty()),
    ];
    app.init_resource::<Gallery>()
        .add_plugins(collections::plugin)
        .add_commands(Group::Files, 5, commands)
        .add_observer(
            |_: On<CollectionAdded>, mut gallery: ResMut<Gallery>, mut commands: Commands| {
                gallery.show_collected();
                commands.trigger(ShowTab(LIBRARY_TAB));
            },
        )
        .add_tab(1, LIBRARY_TAB, gallery::show)
        .add_palette_entries(palette_entries)
        .add_observer(refresh);
}

/// Another window or tab may have saved something since.
fn refresh(show: On<ShowTab>, mut commands: Commands) {
    if show.0 == LIBRARY_TAB {
        commands.trigger(ManageScenes::Refresh);
    }
}

/// A tour is offered to open, and any other scene to stamp.
fn palette_entries(translations: &Translations) -> Vec<PaletteEntry> {
    let entry = |BuiltIn { stem, scene, .. }: &BuiltIn| {
        let (icon, detail, action) = if scene.markup.tour.is_empty() {
            (icon::STAMP, "stamp", PickUp(Box::new(scene.clone())).into())
        } else {
            let tour = Box::new(translations.scene(scene.clone()));
            (icon::SIGNPOST, "gallery-tour", ChangeBoard::Open(tour).into())
        };
        PaletteEntry {
            icon,
            label: translations.scene_name(&scene.name),
            detail: translations.get(detail),
            keywords: catalogue::other_names(scene, Some(stem)),
            action,
        }
    };
    built_in().iter().map(entry).collect()
}
