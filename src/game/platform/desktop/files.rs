//! File dialogs and dropped files. Each is seen to on a thread, so the game runs on.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::block_on;
use rfd::{AsyncFileDialog, FileHandle};
use vivarium_formats::{MAX_FILE_BYTES, MAX_ZIP_ENTRIES};
use vivarium_library::{StorageError, read_file, replace_file};

use crate::game::platform::events::{PlatformError, PlatformEvent, send};

/// Asks the player for a file to open.
pub fn pick_file() {
    ask(|| block_on(AsyncFileDialog::new().pick_file()), open);
}

/// Asks the player for a folder of patterns.
pub fn pick_folder() {
    ask(|| block_on(AsyncFileDialog::new().pick_folder()), open);
}

/// Waits for the player to choose a path. `initial` is a folder, or a file in one.
pub fn pick_path(
    title: &str,
    initial: &Path,
    is_for_saving: bool,
    is_folder: bool,
) -> Option<String> {
    let mut dialog = AsyncFileDialog::new().set_title(title);
    if let Some(folder) = initial.ancestors().find(|it| it.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let file = show(|| match (is_folder, is_for_saving) {
        (true, _) => block_on(dialog.pick_folder()),
        (_, true) if initial.is_dir() => block_on(dialog.save_file()),
        (_, true) => block_on(dialog.set_file_name(file_name(initial)).save_file()),
        _ => block_on(dialog.pick_file()),
    })?;
    Some(file.path().to_string_lossy().into_owned())
}

pub fn open_path(path: impl AsRef<Path> + Send + 'static) {
    thread::spawn(move || send(open(path.as_ref())));
}

/// Offers the player a file to keep. `name` is a suggestion, and may be any text.
pub fn save_file(name: &str, bytes: Vec<u8>) {
    let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "-");
    ask(
        move || block_on(AsyncFileDialog::new().set_file_name(name).save_file()),
        move |path| match replace_unless_read_only(path, &bytes) {
            Ok(()) => PlatformEvent::Saved(file_name(path)),
            Err(error) => error.into(),
        },
    );
}

/// A rename would replace a read-only file too.
fn replace_unless_read_only(path: &Path, bytes: &[u8]) -> Result<(), StorageError> {
    if path.metadata().is_ok_and(|about| about.permissions().readonly()) {
        return Err(StorageError::Denied { path: path.display().to_string() });
    }
    replace_file(path, bytes)
}

pub fn open_dropped(mut drops: MessageReader<FileDragAndDrop>) {
    let paths = Vec::from_iter(drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    }));
    match &paths[..] {
        [] => {}
        [path] => open_path(path.clone()),
        _ => _ = thread::spawn(move || open_several(&paths)),
    }
}

fn open_several(paths: &[PathBuf]) {
    let sizes = paths.iter().filter_map(|path| Some(path.metadata().ok()?.len()));
    if paths.len() > MAX_ZIP_ENTRIES as usize || sizes.sum::<u64>() > MAX_FILE_BYTES as u64 {
        return send(PlatformEvent::Failed(PlatformError::DropTooLarge));
    }
    let opened = paths.iter().map(|path| open(path));
    let (files, others): (_, Vec<_>) =
        opened.partition(|it| matches!(it, PlatformEvent::File { .. }));
    send(PlatformEvent::Several(files));
    others.into_iter().for_each(send);
}

pub fn open(path: &Path) -> PlatformEvent {
    let whole =
        std::path::absolute(path).ok().and_then(|it| it.into_os_string().into_string().ok());
    if let Some(folder) = whole.clone().filter(|_| path.is_dir()) {
        return PlatformEvent::Folder(folder);
    }
    match read_file(path) {
        // A pipe cannot be read a second time.
        Ok(bytes) => PlatformEvent::File {
            name: file_name(path),
            bytes,
            path: whole.filter(|_| path.is_file()),
        },
        Err(error) => error.into(),
    }
}

fn ask(
    dialog: impl FnOnce() -> Option<FileHandle> + Send + 'static,
    then: impl FnOnce(&Path) -> PlatformEvent + Send + 'static,
) {
    thread::spawn(move || show(dialog).map(|file| send(then(file.path()))));
}

/// Waits for the player's choice. Only one dialog is shown at a time.
fn show(dialog: impl FnOnce() -> Option<FileHandle>) -> Option<FileHandle> {
    /// A dialog that fails looks like one that was cancelled, except that nobody is this quick.
    const TOO_QUICK: Duration = Duration::from_millis(400);
    static OPEN_DIALOG: Mutex<()> = Mutex::new(());
    let _only_one = OPEN_DIALOG.try_lock().ok()?;
    let (start, file) = (Instant::now(), dialog());
    if file.is_none() && start.elapsed() < TOO_QUICK {
        send(PlatformEvent::Failed(PlatformError::NoDialog));
    }
    file
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
