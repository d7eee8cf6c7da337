//! Everything that differs between the desktop and the browser, behind one set of names.
//!
//! Requests, such as [`pick_file`], return at once. What comes of them, and whatever else happens
//! outside the window, arrives as a [`PlatformEvent`] and wakes the game if it is idle.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod host;
mod task;

use std::sync::{Mutex, OnceLock};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
pub use host::{
    DEFAULT_MEMORY_MIB, IS_WEB, copy_text, keep_if_closed, launch_input, link_base, pick_file,
    prefers_reduced_motion, prepare, save_file, storage, toggle_full_screen, wake_after,
};
pub use task::Task;

use crate::library::StorageError;

/// Something that happened outside the game.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum PlatformEvent {
    /// A file was picked, dropped or named on the command line.
    File {
        /// Its name, without any folder.
        name: String,
        /// Its contents, which are within the size limit.
        bytes: Vec<u8>,
    },
    /// The player pasted this text.
    Paste(String),
    /// The player asked to copy. Answer with [`copy_text`].
    Copy,
    /// The player asked to cut. Answer with [`copy_text`].
    Cut,
    /// The page's address is this share link, or the command line gave a link or a scene's name.
    Link(String),
    /// The tab is out of sight, and may be closed without another frame.
    Hidden,
    /// [`save_file`] wrote a file of this name.
    Saved(String),
    /// A request, a drop or a paste failed.
    Failed(PlatformError),
}

messages! {
    /// Why the system or the browser could not do what it was asked.
    pub enum PlatformError {
        File { cause: StorageError } = "platform-file": "{cause}",
        Clipboard { cause: String } = "platform-clipboard": "the clipboard is not available: {cause}",
        NothingToPaste = "platform-nothing-to-paste": "the clipboard holds no text",
        NoDialog = "platform-no-dialog":
            "no file dialog could be shown; install xdg-desktop-portal or zenity",
    }
}

impl From<StorageError> for PlatformEvent {
    fn from(cause: StorageError) -> Self {
        Self::Failed(PlatformError::File { cause })
    }
}

/// Set while a text field has the keyboard, and with it the clipboard's keys.
#[derive(Resource, Default)]
pub struct Typing(pub bool);

static EVENTS: Mutex<Vec<PlatformEvent>> = Mutex::new(Vec::new());
static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// Delivers [`PlatformEvent`]s in `PreUpdate`. Without a window's event loop it delivers none.
pub fn plugin(app: &mut App) {
    app.add_message::<PlatformEvent>().init_resource::<Typing>();
    if let Some(proxy) = app.world().get_resource::<EventLoopProxyWrapper>() {
        EVENT_LOOP.get_or_init(|| EventLoopProxy::clone(proxy));
        app.add_plugins(host::plugin).add_systems(PreUpdate, deliver_events);
    }
}

/// The game's window, or its canvas.
pub fn window() -> Window {
    Window {
        title: "Vivarium".into(),
        name: Some("vivarium".into()),
        resize_constraints: host::SMALLEST_WINDOW,
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    }
}

/// The language of the system or the browser, as a tag such as `es-MX`.
pub fn locale() -> Option<String> {
    sys_locale::get_locale()
}

/// Asks for a frame, from any thread.
pub fn wake() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        // This fails only once the game is closing.
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    }
}

fn send(event: impl Into<PlatformEvent>) {
    EVENTS.lock().expect("pushing cannot panic").push(event.into());
    wake();
}

fn deliver_events(typing: Res<Typing>, mut writer: MessageWriter<PlatformEvent>) {
    use PlatformEvent::{Copy, Cut, Failed, Paste};
    let mut events = std::mem::take(&mut *EVENTS.lock().expect("pushing cannot panic"));
    if typing.0 {
        events.retain(|event| {
            !matches!(event, Copy | Cut | Paste(_) | Failed(PlatformError::NothingToPaste))
        });
    }
    writer.write_batch(events);
}
