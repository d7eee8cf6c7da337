//! The platform in a browser. `web/platform.js` talks to the page; this file talks to that.

mod fonts;
mod slices;
mod store;
mod workers;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::egui::Key;
use bevy_egui::egui::os::OperatingSystem;
pub use fonts::system_fonts;
use vivarium_engine::Budget;
use vivarium_engine::job::{Job, JobContext};
use vivarium_formats::{MAX_FILE_BYTES, MAX_ZIP_ENTRIES};
use vivarium_library::collection::is_collected;
use vivarium_library::{Library, Storage, StorageError, StoredBoard};
use vivarium_viewer::Translations;
use wasm_bindgen::prelude::*;

pub use self::page::{are_controls_wanted, report_controls};
use super::events::{PlatformError, PlatformEvent, Unwritten, send, wake};
use super::preview::Preview;
use super::sound::SAMPLE_RATE;

/// Whether the game runs in a browser.
pub const IS_WEB: bool = true;
/// Whether the game can end without a last frame, and so needs [`keep_if_closed`].
pub const MAY_CLOSE_UNANNOUNCED: bool = true;
/// The memory limit until the player sets one.
pub const DEFAULT_MEMORY_MIB: u64 = 512;
pub const SMALLEST_WINDOW: WindowResizeConstraints = WindowResizeConstraints {
    min_width: 1.0,
    min_height: 1.0,
    max_width: f32::INFINITY,
    max_height: f32::INFINITY,
};

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./platform.js")]
    extern "C" {
        pub fn listen(on_event: JsValue, may_close: JsValue, most_bytes: usize, most_files: u32);
        #[wasm_bindgen(js_name = guardClosing)]
        pub fn guard_closing(is_on: bool);
        #[wasm_bindgen(js_name = hasPreview)]
        pub fn has_preview() -> bool;
        #[wasm_bindgen(js_name = stopPreview)]
        pub fn stop_preview() -> JsValue;
        #[wasm_bindgen(js_name = takeLink)]
        pub fn take_link() -> Option<String>;
        #[wasm_bindgen(js_name = linkBase)]
        pub fn link_base() -> String;
        #[wasm_bindgen(js_name = pickFile)]
        pub fn pick_file();
        #[wasm_bindgen(js_name = pickFolder)]
        pub fn pick_folder(is_wanted: JsValue);
        #[wasm_bindgen(js_name = areControlsWanted)]
        pub fn are_controls_wanted() -> bool;
        #[wasm_bindgen(js_name = reportControls)]
        pub fn report_controls(lines: &str);
        pub fn browse(address: &str);
        pub fn play(samples: &[f32], rate: u32);
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = copyText)]
        pub fn copy_text(text: &str);
        #[wasm_bindgen(js_name = readClipboard)]
        pub fn read_clipboard();
        #[wasm_bindgen(js_name = setTyping)]
        pub fn set_typing(is_typing: bool);
        #[wasm_bindgen(js_name = userAgent)]
        pub fn user_agent() -> String;
        #[wasm_bindgen(js_name = wakeAfter)]
        pub fn wake_after(milliseconds: f64);
        #[wasm_bindgen(js_name = prefersReducedMotion)]
        pub fn prefers_reduced_motion() -> bool;
        #[wasm_bindgen(js_name = toggleFullScreen)]
        pub fn toggle_full_screen();
        #[wasm_bindgen(js_name = setLanguage)]
        pub fn set_language(tag: &str);
        #[wasm_bindgen(js_name = showGame)]
        pub fn show_game();
    }
}

thread_local! {
    static UNSAVED: RefCell<Option<(Library, StoredBoard)>> = const { RefCell::new(None) };
    static UNWRITTEN: Cell<Unwritten> = const { Cell::new(Unwritten::Nothing) };
    /// The files of a folder or a drop that is being read.
    static GATHERED: RefCell<Vec<(String, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
}

pub fn plugin(app: &mut App) {
    if page::has_preview() {
        let stop = || serde_wasm_bindgen::from_value(page::stop_preview()).ok();
        app.insert_resource(Preview { stop, remove: page::show_game });
    } else {
        app.add_systems(PostStartup, page::show_game);
    }
    app.add_systems(Last, guard_closing.run_if(resource_changed::<Unwritten>))
        .add_systems(Last, tell_language.run_if(resource_changed::<Translations>));
}

pub fn play(samples: Vec<f32>) {
    page::play(&samples, SAMPLE_RATE);
}

fn tell_language(translations: Res<Translations>) {
    page::set_language(translations.language().code());
}

fn guard_closing(unwritten: Res<Unwritten>) {
    UNWRITTEN.set(*unwritten);
    page::guard_closing(*unwritten != Unwritten::Nothing);
}

/// Whether the page can close with nothing lost, once the board has been rescued.
fn may_close() -> bool {
    rescue() && UNWRITTEN.get() != Unwritten::More
}

/// Call this before building the app.
pub fn prepare() {
    let on_event = Closure::<dyn Fn(String, String, Vec<u8>)>::new(receive);
    let may_close = Closure::<dyn Fn() -> bool>::new(may_close);
    page::listen(
        on_event.into_js_value(),
        may_close.into_js_value(),
        MAX_FILE_BYTES,
        MAX_ZIP_ENTRIES as u32,
    );
    slices::prepare();
    workers::prepare();
}

fn receive(kind: String, text: String, bytes: Vec<u8>) {
    send(match kind.as_str() {
        "file" => PlatformEvent::File { name: text, bytes, path: None },
        "one-of-several" => return GATHERED.with_borrow_mut(|files| files.push((text, bytes))),
        "folder" => PlatformEvent::Files { name: text, files: GATHERED.take() },
        "several" => {
            let file = |(name, bytes)| PlatformEvent::File { name, bytes, path: None };
            PlatformEvent::Several(GATHERED.take().into_iter().map(file).collect())
        }
        "drop-too-large" => PlatformEvent::Failed(PlatformError::DropTooLarge),
        "stored" => PlatformEvent::StoreChanged,
        "folder-too-large" => PlatformEvent::Failed(PlatformError::FolderTooLarge { name: text }),
        "paste" if text.is_empty() => PlatformEvent::Failed(PlatformError::NothingToPaste),
        "paste" => PlatformEvent::Paste(text),
        "copy" => PlatformEvent::Copy,
        "cut" => PlatformEvent::Cut,
        "copied" => PlatformEvent::Copied { text, is_taken: true },
        "not-copied" => PlatformEvent::Copied { text, is_taken: false },
        "link" => PlatformEvent::Link(text),
        "hidden" => {
            rescue();
            PlatformEvent::Hidden
        }
        "too-large" => StorageError::TooLarge { path: text }.into(),
        "unreadable" => {
            StorageError::Other { path: text, cause: String::from_utf8_lossy(&bytes).into() }.into()
        }
        "no-clipboard" => PlatformEvent::Failed(PlatformError::Clipboard { cause: text }),
        _ => return wake(),
    });
}

/// Names the board that the autosave lacks, or `None` once it has it. A tab that is closing gets
/// no more frames and no answer from its store, so this board is written then, in one go.
pub fn keep_if_closed(library: &Library, unsaved: Option<StoredBoard>) {
    UNSAVED.set(unsaved.map(|board| (library.clone(), board)));
}

/// Says whether the board was written.
fn rescue() -> bool {
    const PATIENCE: Duration = Duration::from_millis(250);
    let Some((library, board)) = UNSAVED.with_borrow(Clone::clone) else { return false };
    let start = Instant::now();
    let write = async |cx: &JobContext| library.rescue_file(&board, cx).await;
    let written =
        Job::new(JobContext::default(), write).run(Budget::until(&|| start.elapsed() > PATIENCE));
    matches!(written, Some(Ok((key, bytes))) if store::rescue(&key, &bytes))
}

/// Bevy's plugins.
pub fn engine_plugins() -> PluginGroupBuilder {
    DefaultPlugins.build()
}

/// The player's store.
pub fn storage() -> Arc<dyn Storage> {
    Arc::new(store::IndexedDb)
}

/// The share link that the page was opened with. The address loses it, so a reload keeps the board.
pub fn launch_input() -> Option<PlatformEvent> {
    page::take_link().map(PlatformEvent::Link)
}

/// The address that share links start with, where the platform knows one.
pub fn link_base() -> Option<String> {
    Some(page::link_base())
}

/// Asks the player for a file to open.
pub fn pick_file() {
    page::pick_file();
}

/// Asks the player for a folder of patterns.
pub fn pick_folder() {
    let is_wanted = Closure::<dyn Fn(String) -> bool>::new(|path: String| is_collected(&path));
    page::pick_folder(is_wanted.into_js_value());
}

/// No file has a path in a browser.
pub fn open_path(_path: String) {}

/// A browser runs no Python script.
pub const PYTHON: &str = "";
pub const PYTHON_IN_VENV: &str = "";

/// A command that cannot be started.
pub fn program(path: &std::path::Path) -> std::process::Command {
    std::process::Command::new(path)
}

/// Only a Python script asks.
pub fn answer(_prompt: vivarium_runtime::script::Prompt) {}

/// Shows a web page in another tab.
pub fn browse(address: &str) {
    page::browse(address);
}

/// Offers the player a file to keep. `name` is a suggestion, and may be any text.
pub fn save_file(name: &str, bytes: Vec<u8>) {
    page::download(name, &bytes);
}

/// A browser reports its clipboard's keys itself, and then pastes without asking the player.
pub fn clipboard_key(_key: Key) -> Option<PlatformEvent> {
    None
}

/// Puts text on the clipboard, and says whether it was taken.
pub fn copy_text(text: String) {
    page::copy_text(&text);
}

/// Pastes without a key. The browser may ask the player first.
pub fn read_clipboard() {
    page::read_clipboard();
}

/// Says whether a text field has the keyboard. Only then does the page compose accents.
pub fn set_typing(is_typing: bool) {
    page::set_typing(is_typing);
}

/// The system, which decides between Ctrl and Cmd.
pub fn operating_system() -> OperatingSystem {
    OperatingSystem::from_user_agent(&page::user_agent())
}

/// Asks for a frame once `delay` has passed.
pub fn wake_after(delay: Duration) {
    page::wake_after(delay.as_secs_f64() * 1000.0);
}

/// Whether the system is known to ask for less motion.
pub fn prefers_reduced_motion() -> bool {
    page::prefers_reduced_motion()
}

/// Enters or leaves full screen.
pub fn toggle_full_screen(_window: &mut Window) {
    page::toggle_full_screen();
}
