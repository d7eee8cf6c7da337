//! Writing a file so that its name always holds a whole one: the old or the new.
//!
//! A draft is written in full under a temporary name, flushed to the disk, and then renamed. Its
//! writer locks it, so a draft that is not locked was left by a program that died. On Linux a draft
//! has no name until it is whole, so a writer that is killed leaves nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

const PREFIX: &str = ".vivarium-draft-";
/// The pauses between attempts to rename, in milliseconds.
const PAUSES: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// Makes or replaces a file. Through a symbolic link, the link's target is replaced.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    rename(draft(&path, bytes)?, is_held_open, |draft| draft.persist(&path))
}

/// Makes a file unless one is there already, and says whether it did.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    match rename(draft(path, bytes)?, is_held_open, |draft| draft.persist_noclobber(path)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        other => other.map(|()| true),
    }
}

/// Removes the drafts in `folder` whose writers have died.
pub fn remove_abandoned(folder: &Path) {
    /// For a draft that may be too new to be locked, and on a disk that has no locks.
    const OLD: Duration = Duration::from_secs(24 * 60 * 60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && let Ok(about) = entry.metadata()
            && about.is_file()
        {
            let age = about.modified().ok().and_then(|time| time.elapsed().ok());
            let is_free = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
            if age > Some(OLD) || (about.len() > 0 && is_free()) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A finished file beside `path`, which removes itself unless it is renamed.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = parent(path);
    remove_abandoned(folder);
    let fill = |mut file: &File| {
        file.try_lock().ok();
        if let Ok(old) = fs::metadata(path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()
    };
    let mut names = tempfile::Builder::new();
    names.prefix(PREFIX);
    #[cfg(target_os = "linux")]
    if let Ok(file) = unnamed::create(folder) {
        fill(&file)?;
        let name = |path: &Path| unnamed::link(&file, path).and_then(|()| file.try_clone());
        if let Ok(draft) = names.make_in(folder, name) {
            return Ok(draft);
        }
    }
    // Opened by hand, as the crate would make a file that only its owner can read.
    let draft = names.make_in(folder, |path| File::create_new(path))?;
    fill(draft.as_file())?;
    Ok(draft)
}

/// Files that have no name, which not every file system offers.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

fn rename(
    mut draft: NamedTempFile,
    is_passing: fn(&io::Error) -> bool,
    mut attempt: impl FnMut(NamedTempFile) -> Result<File, PersistError>,
) -> io::Result<()> {
    let mut pauses = PAUSES.into_iter();
    loop {
        let Err(PersistError { error, file }) = attempt(draft) else { return Ok(()) };
        let Some(pause) = pauses.next().filter(|_| is_passing(&error)) else { return Err(error) };
        std::thread::sleep(Duration::from_millis(pause));
        draft = file;
    }
}

/// Windows refuses to rename while a virus scanner, an indexer or a reader has either file open.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_tried_again_while_the_file_is_held_open() {
        for (refusals, is_written) in [(3, true), (usize::MAX, false)] {
            let folder = tempfile::tempdir().unwrap();
            let (path, mut attempts) = (folder.path().join("a"), 0..);
            let attempt = |file: NamedTempFile| match attempts.next() < Some(refusals) {
                true => Err(PersistError { error: ErrorKind::ResourceBusy.into(), file }),
                false => file.persist(&path),
            };
            let result = rename(draft(&path, b"new").unwrap(), |_| true, attempt);
            assert_eq!((result.is_ok(), path.exists()), (is_written, is_written));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), usize::from(is_written));
        }
    }

    #[test]
    fn only_a_draft_whose_writer_has_gone_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let in_use = draft(&folder.path().join("a"), b"half").unwrap();
        let abandoned = folder.path().join(format!("{PREFIX}left"));
        fs::write(&abandoned, "half").unwrap();
        remove_abandoned(folder.path());
        assert!(in_use.path().exists() && !abandoned.exists());
    }
}
