//! Where files are kept. Every operation is a future, because a browser's store is asynchronous.

use std::collections::BTreeMap;
use std::future::ready;
use std::path::Path;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::StorageError;

/// The future that a store's operation returns.
pub type Request<'a, T> = Pin<Box<dyn Future<Output = Result<T, StorageError>> + 'a>>;

/// A store of files, each under a key such as `settings.ron` or `scenes/glider.ron`.
///
/// Other running copies may share the store, so each operation is atomic.
pub trait Storage: Send + Sync {
    /// The file's contents, or `None` if there is no such file.
    fn read<'a>(&'a self, key: &'a str) -> Request<'a, Option<Vec<u8>>>;

    /// Makes or replaces a file.
    fn write<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, ()>;

    /// Makes a file unless one is there already, and says whether it did.
    fn create<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, bool>;

    /// Removes a file, if it is there.
    fn remove<'a>(&'a self, key: &'a str) -> Request<'a, ()>;

    /// The keys of the files in a folder, in order.
    fn list<'a>(&'a self, folder: &'a str) -> Request<'a, Vec<String>>;

    /// The folder on disk that holds the files, if one does.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

/// A store that lasts as long as the program, for tests.
#[derive(Default)]
pub struct MemoryStorage(Mutex<Files>);

#[derive(Default)]
struct Files {
    by_key: BTreeMap<String, Vec<u8>>,
    full: bool,
}

impl MemoryStorage {
    /// While the store is full, every write fails.
    pub fn set_full(&self, full: bool) {
        self.files().full = full;
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&self, key: &str, bytes: &[u8], replace: bool) -> Result<bool, StorageError> {
        let mut files = self.files();
        if files.full {
            return Err(StorageError::Full);
        }
        let allowed = replace || !files.by_key.contains_key(key);
        if allowed {
            files.by_key.insert(key.into(), bytes.into());
        }
        Ok(allowed)
    }
}

impl Storage for MemoryStorage {
    fn read<'a>(&'a self, key: &'a str) -> Request<'a, Option<Vec<u8>>> {
        Box::pin(ready(Ok(self.files().by_key.get(key).cloned())))
    }

    fn write<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, ()> {
        Box::pin(ready(self.put(key, bytes, true).map(drop)))
    }

    fn create<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, bool> {
        Box::pin(ready(self.put(key, bytes, false)))
    }

    fn remove<'a>(&'a self, key: &'a str) -> Request<'a, ()> {
        self.files().by_key.remove(key);
        Box::pin(ready(Ok(())))
    }

    fn list<'a>(&'a self, folder: &'a str) -> Request<'a, Vec<String>> {
        let prefix = format!("{folder}/");
        let files = self.files();
        let keys = files.by_key.keys().filter(|key| key.starts_with(&prefix));
        Box::pin(ready(Ok(keys.cloned().collect())))
    }
}
