//! Everything that differs between the desktop and the browser, behind one set of names.
//!
//! Requests are [`Outgoing`] messages. What comes of them, and whatever else happens outside the
//! window, arrives as a [`PlatformEvent`] and wakes the game if it is idle.

mod events;
mod font;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod host;
mod preview;
mod sound;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper};
pub use events::{PlatformError, PlatformEvent, Unwritten, take_events, wake};
pub use font::Font;
pub use host::{
    DEFAULT_MEMORY_MIB, IS_WEB, MAY_CLOSE_UNANNOUNCED, PYTHON, PYTHON_IN_VENV, are_controls_wanted,
    clipboard_key, engine_plugins, keep_if_closed, launch_input, link_base, operating_system,
    prefers_reduced_motion, prepare, program, report_controls, set_typing, storage, system_fonts,
    toggle_full_screen, wake_after,
};
pub use preview::Preview;
pub use sound::{SAMPLE_RATE, Sound};
use vivarium_runtime::script::Prompt;

/// A request to the platform. A windowless game leaves these for its tests to read.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Outgoing {
    Clipboard(String),
    File {
        name: String,
        bytes: Vec<u8>,
    },
    PickFile,
    PickFolder,
    /// Reads the file at this path, as if it had been picked.
    Open(String),
    /// Shows a web page in the browser.
    Browse(String),
    /// Pastes as Ctrl+V does, for a player who has no keys.
    Paste,
    /// Asks for a path, or for the clipboard's text. `PlatformEvent::Answer` follows.
    Ask(Prompt),
}

/// The address of the site, which a release is given as it is built. Any other build has none.
#[derive(Resource)]
pub struct ReleaseSite(pub String);

impl Default for ReleaseSite {
    fn default() -> Self {
        Self(option_env!("VIVARIUM_SITE").unwrap_or_default().into())
    }
}

/// Without a window's event loop, it carries out no request.
pub fn plugin(app: &mut App) {
    app.add_message::<PlatformEvent>()
        .add_message::<Outgoing>()
        .add_message::<Sound>()
        .init_resource::<ReleaseSite>()
        .init_resource::<Unwritten>();
    if let Some(proxy) = app.world().get_resource::<EventLoopProxyWrapper>() {
        events::EVENT_LOOP.get_or_init(|| EventLoopProxy::clone(proxy));
        vivarium_runtime::pool::on_news(wake);
        app.add_plugins(host::plugin).add_systems(Last, (send_out, play_sounds));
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
        desired_maximum_frame_latency: Some(std::num::NonZero::<u32>::MIN),
        ..default()
    }
}

/// The language of the system or the browser, as a tag such as `es-MX`.
pub fn locale() -> Option<String> {
    sys_locale::get_locale()
}

fn play_sounds(mut sounds: ResMut<Messages<Sound>>) {
    sounds.drain().for_each(|sound| host::play(sound.0));
}

fn send_out(mut outgoing: ResMut<Messages<Outgoing>>) {
    for message in outgoing.drain() {
        match message {
            Outgoing::Clipboard(text) => host::copy_text(text),
            Outgoing::File { name, bytes } => host::save_file(&name, bytes),
            Outgoing::PickFile => host::pick_file(),
            Outgoing::PickFolder => host::pick_folder(),
            Outgoing::Open(path) => host::open_path(path),
            Outgoing::Browse(address) => host::browse(&address),
            Outgoing::Paste => host::read_clipboard(),
            Outgoing::Ask(prompt) => host::answer(prompt),
        }
    }
}
