//! Scenes coming and going: the autosave, named scenes, files, the clipboard and sharing.

mod autosave;
mod built_in;
mod choosing;
mod clipboard;
mod current;
mod dialogs;
mod earlier;
mod incoming;
mod links;
mod outgoing;
mod parked;
mod receiving;
mod recent;
mod rule_files;
mod saved;
mod share;
mod tracing;
mod zips;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use dialogs::AskToSave;
pub use earlier::{AskToRecover, EarlierBoards, Recover};
use incoming::OpenFile;
pub use incoming::ReadPattern;

use crate::game::core::{AddCommands, Command, Group, Place, Share, Way, icon};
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
        Command::new("share", icon::SHARE_NETWORK, Share::Open(Way::Link))
            .at(Place::FileMenu, 20)
            .at(Place::TopRight, 10),
        Command::new("export", icon::DOWNLOAD_SIMPLE, Share::Open(Way::File)),
        Command::new("picture-png", icon::IMAGE, Share::Open(Way::Picture)),
        Command::new("picture-gif", icon::FILM_STRIP, Share::Open(Way::Film)),
        Command::new("copy-link", icon::LINK, Share::CopyLink).ctrl_shift(Key::L),
        Command::new("copy-embed", icon::CODE, Share::CopyEmbed),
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
    app.add_plugins((saved::plugin, dialogs::plugin, links::plugin));
    app.add_plugins((
        earlier::plugin,
        choosing::plugin,
        clipboard::plugin,
        outgoing::plugin,
        share::plugin,
        recent::plugin,
        rule_files::plugin,
        tracing::plugin,
        zips::plugin,
    ));
}
