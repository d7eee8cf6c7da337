//! The stored list of where the collections are.

use serde::{Deserialize, Serialize};

use crate::file_names::fingerprint;
use crate::{Document, Library, LibraryError};

const FOLDER: &str = "collections";

/// Where a collection is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Its path.
    Folder(String),
    /// A zip in the store.
    Zip {
        /// The name of the file that it came from.
        name: String,
        /// What identifies its contents.
        fingerprint: String,
    },
}

impl Source {
    /// What to call it.
    pub fn name(&self) -> &str {
        match self {
            Self::Folder(name) | Self::Zip { name, .. } => name,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct List {
    sources: Vec<Source>,
}

impl Document for List {
    const FILE: &'static str = "collections.ron";
}

/// The list could have been edited to name any file, so only a fingerprint's digits are taken.
pub fn zip_key(fingerprint: &str) -> String {
    format!("{FOLDER}/{}.zip", fingerprint.replace(|it: char| !it.is_ascii_hexdigit(), ""))
}

impl Library {
    /// The collections, in the order that they were added.
    pub async fn collections(&self) -> Result<Vec<Source>, LibraryError> {
        Ok(self.read_document::<List>().await?.unwrap_or_default().sources)
    }

    /// Adds a collection, unless it is there already.
    pub async fn add_collection(&self, source: Source) -> Result<(), LibraryError> {
        let mut sources = self.collections().await?;
        if !sources.contains(&source) {
            sources.push(source);
        }
        self.write_document(&List { sources }).await
    }

    /// Stores a zip, and adds it as a collection.
    pub async fn add_zip(&self, name: String, bytes: &[u8]) -> Result<(), LibraryError> {
        let fingerprint = fingerprint(bytes);
        let is_it =
            |it: &Source| matches!(it, Source::Zip { fingerprint: own, .. } if *own == fingerprint);
        self.storage.write(&zip_key(&fingerprint), bytes).await?;
        if self.collections().await?.iter().any(is_it) {
            return Ok(());
        }
        self.add_collection(Source::Zip { name, fingerprint }).await
    }

    /// Forgets a collection. A folder stays as it is, and the store's copy of a zip goes.
    pub async fn remove_collection(&self, source: &Source) -> Result<(), LibraryError> {
        let mut sources = self.collections().await?;
        sources.retain(|other| other != source);
        self.write_document(&List { sources }).await?;
        if let Source::Zip { fingerprint, .. } = source {
            self.storage.remove(&zip_key(fingerprint)).await?;
        }
        Ok(())
    }
}
