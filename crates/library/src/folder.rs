//! The desktop's store: a folder of plain files, each written by way of a draft.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use vivarium_formats::MAX_FILE_BYTES;

use super::draft::{self, parent, replace};
use super::rules::RULES_FOLDER;
use super::{Request, Storage, StorageError};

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

    /// The folder of the player's rule files.
    pub fn rules(&self) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(RULES_FOLDER))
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
    fn folder(&self) -> Option<&Path> {
        self.root.as_deref()
    }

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
            draft::create(path, bytes)
        })
    }

    fn remove<'a>(&'a self, key: &'a str) -> Request<'a, ()> {
        self.at(key, |path| if_present(fs::remove_file(path)).map(drop))
    }

    fn list<'a>(&'a self, folder: &'a str) -> Request<'a, Vec<String>> {
        self.at(folder, move |path| {
            draft::remove_abandoned(path);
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
