//! The handle on the player's store. Each kind of file adds its methods in a module of its own.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::file_names::fingerprint;
use super::{LibraryError, Storage};

/// What this running copy knows about the autosave.
#[derive(Default)]
pub(super) struct AutosaveState {
    /// The fingerprint of what it last read or wrote.
    pub own: Option<String>,
    /// The same, if it wrote that and has set no board aside since. Should another copy move it to
    /// the earlier boards, the next autosave takes it out again, or two copies playing side by side
    /// would fill that list.
    pub superseded: Option<String>,
}

/// The player's scenes, autosave and settings. Clones share one store.
#[derive(Clone)]
pub struct Library {
    pub(super) storage: Arc<dyn Storage>,
    pub(super) autosave: Arc<Mutex<AutosaveState>>,
}

impl Library {
    /// A library that keeps its files in `storage`.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage, autosave: Arc::default() }
    }

    /// The data folder, unless the store is a browser's.
    pub fn folder(&self) -> Option<&Path> {
        self.storage.folder()
    }

    /// Moves a file that cannot be read out of the way, unless a newer Vivarium wrote it, and
    /// returns the error that says which happened.
    pub(super) async fn set_aside(&self, error: LibraryError, bytes: &[u8]) -> LibraryError {
        let LibraryError::Damaged { file, cause } = error else { return error };
        let kept = format!("damaged/{}-{}", fingerprint(bytes), file.replace('/', "-"));
        let moved = async {
            self.storage.write(&kept, bytes).await?;
            self.storage.remove(&file).await
        };
        match moved.await {
            Ok(()) => LibraryError::SetAside { file, kept, cause },
            Err(_) => LibraryError::Damaged { file, cause },
        }
    }
}
