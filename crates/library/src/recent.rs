//! The files that were opened last.
//!
//! A browser never learns where a file came from, so there a copy is kept in `recent/`.

use serde::{Deserialize, Serialize};

use super::file_names::fingerprint;
use super::{Document, Library, LibraryError};

const MOST_FILES: usize = 10;
const LARGEST_COPY: usize = 8 << 20;

/// A file that was opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    /// Without its folders.
    pub name: String,
    /// Where the file is, if that is known.
    pub path: Option<String>,
    /// Otherwise, the fingerprint of its copy.
    copy: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct List {
    files: Vec<Recent>,
}

impl Document for List {
    const FILE: &'static str = "recent.ron";
}

impl Recent {
    fn copy_key(&self) -> Option<String> {
        let copy = self.copy.as_ref().filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))?;
        Some(format!("recent/{copy}"))
    }
}

impl Library {
    /// Newest first.
    pub async fn recent_files(&self) -> Result<Vec<Recent>, LibraryError> {
        Ok(self.read_document::<List>().await?.unwrap_or_default().files)
    }

    /// Puts a file first among the recent ones. A large one with no path is left out.
    pub async fn note_opened(
        &self,
        name: String,
        path: Option<String>,
        bytes: &[u8],
    ) -> Result<(), LibraryError> {
        if path.is_none() && bytes.len() > LARGEST_COPY {
            return Ok(());
        }
        let new = Recent { name, copy: path.is_none().then(|| fingerprint(bytes)), path };
        if let Some(key) = new.copy_key() {
            self.storage.write(&key, bytes).await?;
        }
        let old = self.recent_files().await?;
        let others = old.iter().filter(|it| (&it.name, &it.path) != (&new.name, &new.path));
        let list =
            List { files: [&new].into_iter().chain(others).take(MOST_FILES).cloned().collect() };
        self.write_document(&list).await?;
        let unused = old.iter().filter(|it| list.files.iter().all(|kept| kept.copy != it.copy));
        for key in unused.filter_map(Recent::copy_key) {
            self.storage.remove(&key).await?;
        }
        Ok(())
    }

    /// The copy of a file that has no path.
    pub async fn recent_copy(&self, file: &Recent) -> Result<Vec<u8>, LibraryError> {
        let gone = || LibraryError::Gone { file: file.name.clone() };
        self.storage.read(&file.copy_key().ok_or_else(gone)?).await?.ok_or_else(gone)
    }
}
