//! The desktop's store: a folder of plain files.
//!
//! A file is written in full under a temporary name of its own, flushed to the disk, and then
//! renamed. Whenever the program dies, and whatever another copy is doing, the real name holds a
//! whole file: the old one or the new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use super::{Request, Storage, StorageError};
use crate::life::format::MAX_FILE_BYTES;

const TEMPORARY_PREFIX: &str = ".vivarium-draft-";

/// A store in a folder, which is made when it is first written to.
pub struct Folder {
    root: Option<PathBuf>,
}

impl Folder {
    /// The store in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: Some(root.into()) }
    }

    /// The player's store: `$VIVARIUM_HOME`, or `vivarium` in the platform's data folder.
    pub fn home() -> Self {
        let chosen = std::env::var_os("VIVARIUM_HOME").filter(|path| !path.is_empty());
        let usual = || etcetera::base_strategy::choose_native_strategy().ok();
        let root = chosen.map(PathBuf::from).or_else(|| Some(usual()?.data_dir().join("vivarium")));
        Self { root }
    }

    fn at<'a, T>(
        &'a self,
        key: &'a str,
        operation: impl FnOnce(&Path) -> io::Result<T> + 'a,
    ) -> Request<'a, T> {
        Box::pin(async move {
            let path = self.root.as_ref().ok_or(StorageError::NoHome)?.join(key);
            operation(&path).map_err(|error| explain(&path, &error))
        })
    }
}

impl Storage for Folder {
    fn read<'a>(&'a self, key: &'a str) -> Request<'a, Option<Vec<u8>>> {
        self.at(key, |path| match if_present(fs::metadata(path))? {
            // Opening a pipe would wait for ever.
            Some(found) if !found.is_file() => Err(io::Error::other("not a file")),
            _ => if_present(read_within_limit(path)),
        })
    }

    fn write<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, ()> {
        self.at(key, |path| {
            fs::create_dir_all(parent(path))?;
            replace(path, bytes)
        })
    }

    fn create<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, bool> {
        self.at(key, |path| {
            fs::create_dir_all(parent(path))?;
            match temporary(path, bytes)?.persist_noclobber(path) {
                Ok(_) => Ok(true),
                Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(false),
                Err(failed) => Err(failed.error),
            }
        })
    }

    fn remove<'a>(&'a self, key: &'a str) -> Request<'a, ()> {
        self.at(key, |path| if_present(fs::remove_file(path)).map(drop))
    }

    fn list<'a>(&'a self, folder: &'a str) -> Request<'a, Vec<String>> {
        self.at(folder, move |path| {
            let mut keys = Vec::new();
            for entry in if_present(fs::read_dir(path))?.into_iter().flatten() {
                let name = entry?.file_name().to_string_lossy().into_owned();
                if !name.starts_with('.') {
                    keys.push(format!("{folder}/{name}"));
                }
            }
            keys.sort();
            Ok(keys)
        })
    }
}

/// Reads any file that is within the size limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, StorageError> {
    read_within_limit(path).map_err(|error| explain(path, &error))
}

/// Makes or replaces any file atomically.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), StorageError> {
    replace(path, bytes).map_err(|error| explain(path, &error))
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64;
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A device or a growing file can be longer than its stated length.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, the link's target is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    temporary(&path, bytes)?.persist(&path)?;
    Ok(())
}

/// A finished file beside `path`, which removes itself unless it is renamed.
fn temporary(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = parent(path);
    remove_abandoned(folder);
    // Opened by hand, as the crate would make a file that only its owner can read.
    let open = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, open)?;
    if let Ok(old) = fs::metadata(path) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

/// Removes old temporary files left by killed programs. A recent one may still be in use.
fn remove_abandoned(folder: &Path) {
    const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age() > Some(ABANDONED)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn explain(path: &Path, error: &io::Error) -> StorageError {
    let path = path.display().to_string();
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StorageError::Full,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            StorageError::Denied { path }
        }
        ErrorKind::FileTooLarge if error.raw_os_error().is_none() => {
            StorageError::TooLarge { path }
        }
        _ => StorageError::Other { path, cause: error.to_string() },
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn the_systems_errors_for_a_full_and_a_read_only_disk_are_named() {
        let explained = |code| explain(Path::new("x"), &io::Error::from_raw_os_error(code));
        let (no_space, read_only, no_access) = (28, 30, 13);
        assert_eq!(explained(no_space), StorageError::Full);
        assert_eq!(explained(read_only), StorageError::Denied { path: "x".into() });
        assert_eq!(explained(no_access), StorageError::Denied { path: "x".into() });
    }
}
