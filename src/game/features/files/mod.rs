//! Scenes coming and going: the autosave, named scenes, files, links and the clipboard.

mod autosave;
mod choosing;
mod clipboard;
mod current;
mod dialogs;
mod earlier;
mod incoming;
mod links;
mod outgoing;
mod parked;
mod pictures;
mod receiving;
mod recent;
mod rule_files;
mod saved;
mod tracing;
mod zips;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use dialogs::AskToSave;
pub use earlier::{AskToRecover, EarlierBoards, Recover};
use incoming::OpenFile;
pub use incoming::ReadPattern;

use crate::game::core::{AddCommands, Command, Group, Place, Share, Shot, icon};
use crate::game::shell::Dialog;

pub(super) fn plugin(app: &mut App) {
    let clipboard = vec![
        Command::new("cut", icon::SCISSORS, Share::Cut).ctrl(Key::X).at(Place::SelectionMenu, 10),
        Command::new("copy", icon::COPY, Share::Copy).ctrl(Key::C).at(Place::EditMenu, 0),
        Command::new("paste", icon::CLIPBOARD, Dialog::asking("paste", dialogs::paste))
            .ctrl(Key::V)
            .at(Place::EditMenu, 10),
    ];
    let files = vec![
        Command::new("save", icon::FLOPPY_DISK, AskToSave { selection: false })
            .ctrl(Key::S)
            .at(Place::FileMenu, 10)
            .at(Place::TopRight, 20),
        Command::new("save-selection", icon::BOOKMARK_SIMPLE, AskToSave { selection: true })
            .at(Place::SelectionMenu, 70),
        Command::new("open-file", icon::FOLDER_OPEN, OpenFile).ctrl(Key::O).at(Place::FileMenu, 0),
        Command::new("export", icon::DOWNLOAD_SIMPLE, Dialog::asking("export", dialogs::export))
            .at(Place::ShareMenu, 20),
        Command::new("picture-png", icon::IMAGE, Shot::Png).at(Place::ShareMenu, 30),
        Command::new("picture-gif", icon::FILM_STRIP, Shot::Gif).at(Place::ShareMenu, 40),
        Command::new("copy-link", icon::LINK, Share::CopyLink)
            .ctrl_shift(Key::L)
            .at(Place::ShareMenu, 0)
            .at(Place::TopRight, 10),
        Command::new("copy-embed", icon::CODE, Share::CopyEmbed).at(Place::ShareMenu, 10),
        Command::new("recover", icon::LIFEBUOY, AskToRecover(1)).at(Place::CollectionMenu, 1),
        Command::new("recent-files", icon::CLOCK, recent::AskForRecent)
            .at(Place::CollectionMenu, 0),
        Command::new("import-zip", icon::UPLOAD_SIMPLE, zips::PickZip)
            .at(Place::CollectionMenu, 10),
        Command::new("export-scenes", icon::FILE_ZIP, zips::ExportScenes)
            .at(Place::CollectionMenu, 20),
    ];
    app.add_commands(Group::Edit, 10, clipboard).add_commands(Group::Files, 0, files);
    app.add_plugins((autosave::plugin, incoming::plugin, receiving::plugin));
    app.add_plugins((saved::plugin, dialogs::plugin));
    app.add_plugins((
        earlier::plugin,
        choosing::plugin,
        clipboard::plugin,
        outgoing::plugin,
        pictures::plugin,
        recent::plugin,
        rule_files::plugin,
        tracing::plugin,
        zips::plugin,
    ));
}
