//! The command line, and what to say on a machine that cannot show the game.

use std::ffi::OsString;
use std::io::{self, Read};
use std::panic;
use std::path::Path;
use std::process::exit;

use clap::Parser;
use vivarium_formats::MAX_FILE_BYTES;
use vivarium_library::StorageError;

use super::files;
use crate::game::platform::events::PlatformEvent;

/// Conway's Game of Life on an endless board
#[derive(Parser)]
#[command(
    name = "vivarium",
    version,
    after_help = "Scenes and settings are kept in $VIVARIUM_HOME, or else in the usual data folder."
)]
struct Arguments {
    /// A pattern file, - for standard input, a share link, or the name of a built-in or saved scene
    input: Option<OsString>,
}

/// Call this before building the app. It exits for `--help`, `--version` and bad usage.
pub fn prepare() {
    #[cfg(windows)]
    attach_console();
    Arguments::parse();
    #[cfg(target_os = "linux")]
    super::linux::prefer_x11();
    explain_failures_to_start();
}

/// The game opens no console on Windows, so it prints to the one that it was started from, if any.
#[cfg(windows)]
#[allow(unsafe_code)]
fn attach_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer, and does nothing where there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// What the player asked to open, if anything.
pub fn launch_input() -> Option<PlatformEvent> {
    let input = Arguments::parse().input?;
    Some(if input == "-" {
        read_standard_input()
    } else if Path::new(&input).exists() {
        files::open(Path::new(&input))
    } else {
        PlatformEvent::Link(input.to_string_lossy().into_owned())
    })
}

fn read_standard_input() -> PlatformEvent {
    let (path, mut bytes) = (String::from("stdin"), Vec::new());
    match io::stdin().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length > MAX_FILE_BYTES => StorageError::TooLarge { path }.into(),
        Ok(_) => PlatformEvent::File { name: path, bytes, path: None },
        Err(error) => StorageError::Other { path, cause: error.to_string() }.into(),
    }
}

/// Bevy panics when it finds no display or adapter. Those are not bugs, so they get a plain line.
fn explain_failures_to_start() {
    const NO_ADAPTER: &str = if cfg!(target_os = "linux") {
        "no graphics adapter was found; install mesa-vulkan-drivers and libvulkan1 for Vulkan, \
         or libegl1 and libgl1-mesa-dri for OpenGL"
    } else {
        "no graphics adapter was found"
    };
    const CAUSES: [(&str, &str); 7] = [
        (
            "LibraryOpenError",
            "an X11 library was not found; install libx11-xcb1, libxcursor1 and libxi6",
        ),
        ("NoWaylandLib", "Wayland's library was not found; install libwayland-client0"),
        ("Failed to build event loop", "no display was found"),
        ("libxkbcommon-x11.so", "a keyboard library was not found; install libxkbcommon-x11-0"),
        ("libxkbcommon", "a keyboard library was not found; install libxkbcommon0"),
        ("Unable to find a GPU", NO_ADAPTER),
        ("Failed to create wgpu surface", NO_ADAPTER),
    ];
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some((_, cause)) = CAUSES.iter().find(|(sign, _)| message.contains(sign)) else {
            return report_bug(panic);
        };
        let line = format!("vivarium: {cause}; vivarium-cli runs patterns without one");
        eprintln!("{line}");
        // A game that was started from its icon has no console.
        if cfg!(windows) {
            rfd::MessageDialog::new().set_title("Vivarium").set_description(line).show();
        }
        exit(1);
    }));
}
