//! Starting other programs.

use std::path::Path;
use std::process::Command;

/// The command that starts the system's Python.
pub const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
/// Where a virtual environment has its own.
pub const PYTHON_IN_VENV: &str = if cfg!(windows) { r"Scripts\python.exe" } else { "bin/python" };

/// A command that opens no console of its own.
pub fn program(path: &Path) -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new(path);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
