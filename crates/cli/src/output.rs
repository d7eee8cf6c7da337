//! Where results go: standard output, standard error and files.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use serde_json::{Value, json};
use vivarium_engine::Rect;
use vivarium_library as library;
use vivarium_library::replacing::Refusal;

/// Why a command failed. It is shown on standard error, and the exit status is 1.
pub type Failure = Box<dyn std::error::Error>;

/// The exit status after Ctrl+C.
pub const INTERRUPTED: i32 = 130;

/// A failure that names the file that it is about.
pub fn in_file(path: &Path, cause: impl Display) -> Failure {
    format!("{}: {cause}", path.display()).into()
}

/// The failure for a file that `-o` does not replace.
pub fn refused(path: &Path, refusal: Refusal) -> Failure {
    let path = path.display();
    match refusal {
        Refusal::Kept(reason) => {
            format!("{path} {reason}: choose another name, or add --force to replace it").into()
        }
        Refusal::Unwritable(cause) => format!("cannot write to {path}: {cause}").into(),
    }
}

/// Prints a result and a line break. A closed pipe, as with `head`, is not an error.
pub fn print(result: impl Display) -> Result<(), Failure> {
    let lines: Vec<_> = result.to_string().split('\n').map(printable).collect();
    stream(&(lines.join("\n") + "\n")).map(drop)
}

/// Prints whole lines as they are, and says whether standard output is still open.
pub fn stream(lines: &str) -> Result<bool, Failure> {
    match io::stdout().write_all(lines.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        outcome => Ok(outcome.is_ok()),
    }
}

/// Shows an error, a warning or a hint on standard error.
pub fn tell(kind: &str, message: impl Display) {
    // A failure to write to standard error cannot be reported.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Text that is to stay on one line of a report, though a name or a seed in it may hold a line break.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A line with its control characters escaped as JSON escapes them. Names and paths may hold any,
/// and a terminal would obey them.
fn printable(line: &str) -> String {
    let mut shown = String::new();
    for character in line.chars() {
        match character.is_control() {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}

/// A rectangle in JSON. Its numbers are strings, as they can pass 2^53.
pub fn bounds_json(bounds: Rect) -> Value {
    json!({
        "x": bounds.top_left().x.to_string(),
        "y": bounds.top_left().y.to_string(),
        "width": bounds.width().to_string(),
        "height": bounds.height().to_string(),
    })
}

/// Fails if a file's folder does not exist. It is called before a long run, to fail early.
pub fn check_folder(path: &Path) -> Result<(), Failure> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => {
            Err(format!("cannot write to {}: there is no such folder", folder.display()).into())
        }
        None => Ok(()),
    }
}

/// Replaces a file in one step, so that a failure leaves the old one whole. Ctrl+C and other
/// requests to stop wait for it, so that they leave no draft behind.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    static SAVING: Mutex<()> = Mutex::new(());
    let _saving = SAVING.lock();
    // Without a handler the file is saved all the same.
    let _ = library::signals::on_stop(|| {
        let _saved = SAVING.lock();
        std::process::exit(INTERRUPTED)
    });
    library::replace_file(path, bytes)
        .map_err(|cause| format!("cannot write the file: {cause}").into())
}
