//! Built-in and saved scenes, names and challenges, over a small storage trait.

mod autosave;
mod board;
mod built_in;
pub mod challenge;
pub mod collection;
mod document;
#[cfg(not(target_arch = "wasm32"))]
mod draft;
mod earlier;
mod error;
pub mod field_guide;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod known;
mod lookup;
mod names;
mod rarity;
mod recent;
mod rules;
mod saved;
mod ships;
#[cfg(not(target_arch = "wasm32"))]
pub mod signals;
mod storage;
mod tabs;
mod transfer;

use std::sync::{Arc, Mutex};

pub use board::StoredBoard;
pub use built_in::{BuiltIn, built_in, find_built_in, nickname};
pub use document::Document;
pub use earlier::{EarlierBoard, EarlierListing, UNEDITED_BOARDS};
pub use error::{LibraryError, StorageError};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::{Folder, read_file, replace_file};
pub use known::{catagolue_page, keys as name_keys};
pub use names::{Names, Record, rule_key};
pub use rarity::{commonest, soups_per_find, soups_surveyed};
pub use recent::Recent;
pub use saved::{Existing, Listing};
pub use ships::{ingredients, spaceships};
pub use storage::{MemoryStorage, Request, Storage};
pub use tabs::StoredTab;
pub use transfer::{Imported, is_export};
use vivarium_engine::Scene;
use vivarium_engine::job::JobContext;
use vivarium_formats::{Format, Reader, SCENE_VERSION};

/// The player's scenes, autosave and settings. Clones share one store.
#[derive(Clone)]
pub struct Library {
    storage: Arc<dyn Storage>,
    autosave: Arc<Mutex<autosave::AutosaveState>>,
}

impl Library {
    /// A library that keeps its files in `storage`.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage, autosave: Arc::default() }
    }

    /// Moves a file that cannot be read out of the way, unless a newer Vivarium wrote it, and
    /// returns the error that says which happened.
    async fn set_aside(&self, error: LibraryError, bytes: &[u8]) -> LibraryError {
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

async fn decode(file: &str, bytes: &[u8], cx: &JobContext) -> Result<Scene, LibraryError> {
    document::refuse_newer(file, bytes, SCENE_VERSION)?;
    match Reader::new().format(Format::Ron).read_async(bytes, cx).await {
        Ok(opened) => Ok(opened.scene),
        Err(cause) => Err(LibraryError::damaged(file, &cause)),
    }
}

async fn encode(scene: &Scene, cx: &JobContext) -> Result<Vec<u8>, LibraryError> {
    let written =
        vivarium_formats::write_async(scene, Format::Ron, vivarium_engine::Memory::UNLIMITED, cx)
            .await;
    written.map(|written| written.bytes).map_err(|cause| LibraryError::Unwritable { cause })
}

/// A file's name without its folders, its extension and `.gz`.
pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or_default();
    let name = name.strip_suffix(".gz").unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A checksum and length that identify a file's contents.
fn fingerprint(bytes: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    format!("{:08x}{:x}", checksum.sum(), bytes.len())
}
