//! What happens outside the game, and waking the game for it.

use std::sync::{Mutex, OnceLock};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, WinitUserEvent};
use vivarium_library::StorageError;
use vivarium_runtime::script::Prompt;

/// Something that happened outside the game.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum PlatformEvent {
    /// A file was picked, dropped or named on the command line.
    File {
        /// Its name, without any folder.
        name: String,
        /// Its contents, which are within the size limit.
        bytes: Vec<u8>,
        /// Where it is, which only the desktop knows.
        path: Option<String>,
    },
    /// Several files were dropped at once. Each is a `File`.
    Several(Vec<PlatformEvent>),
    /// A folder was picked or dropped on the desktop. This is its path.
    Folder(String),
    /// A folder was picked in a browser, which can only copy its files.
    Files {
        /// The folder's name.
        name: String,
        /// The path and contents of each.
        files: Vec<(String, Vec<u8>)>,
    },
    /// The player pasted this text.
    Paste(String),
    /// The player asked to copy. Answer with `Outgoing::Clipboard`.
    Copy,
    /// The player asked to cut. Answer with `Outgoing::Clipboard`.
    Cut,
    /// The answer to an `Outgoing::Clipboard`. Each gets exactly one.
    Copied {
        /// What was to go on the clipboard.
        text: String,
        /// False if the clipboard refused it.
        is_taken: bool,
    },
    /// The page's address is this share link, or the command line gave a link or a scene's name.
    Link(String),
    /// The tab is out of sight, and may be closed without another frame.
    Hidden,
    /// Another window or tab may have saved a scene or a rule file.
    StoreChanged,
    /// An `Outgoing::File` was written under this name.
    Saved(String),
    /// The answer to an `Outgoing::Ask`, unless the player cancelled it. Each gets exactly one.
    Answer(Prompt, Option<String>),
    /// A request for a file, a drop or a paste failed.
    Failed(PlatformError),
}

/// The player's work that the store does not have yet. A page asks before it closes and loses any.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Unwritten {
    #[default]
    Nothing,
    /// Only the board that `keep_if_closed` was given.
    Board,
    More,
}

vivarium_engine::messages! {
    /// Why the system or the browser could not do what it was asked.
    pub enum PlatformError {
        File { cause: StorageError } = "platform-file": "{cause}",
        Clipboard { cause: String } = "platform-clipboard": "the clipboard is not available: {cause}",
        NothingToPaste = "platform-nothing-to-paste": "the clipboard holds no text or picture",
        FolderTooLarge { name: String } = "platform-folder-too-large":
            "{name} holds more than a browser can import: 10,000 pattern files, or 256 MiB",
        DropTooLarge = "platform-drop-too-large":
            "that is more than can be dropped at once: 10,000 files, or 256 MiB",
        NoBrowser { address: String } = "platform-no-browser":
            "no browser could be started for {address}",
        NoDialog = "platform-no-dialog":
            "no file dialog could be shown; install xdg-desktop-portal or zenity",
    }
}

impl From<StorageError> for PlatformEvent {
    fn from(cause: StorageError) -> Self {
        Self::Failed(PlatformError::File { cause })
    }
}

static EVENTS: Mutex<Vec<PlatformEvent>> = Mutex::new(Vec::new());
pub(super) static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// Asks for a frame, from any thread.
pub fn wake() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        // This fails only once the game is closing.
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    }
}

pub(super) fn send(event: impl Into<PlatformEvent>) {
    EVENTS.lock().expect("pushing cannot panic").push(event.into());
    wake();
}

/// The events since the last call.
pub fn take_events() -> Vec<PlatformEvent> {
    std::mem::take(&mut *EVENTS.lock().expect("pushing cannot panic"))
}
