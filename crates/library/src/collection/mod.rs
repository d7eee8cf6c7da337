//! The player's own collections of pattern files, which are only ever read.
//!
//! A collection is a folder on the desktop, or a zip in the store. A browser keeps a folder that it
//! imports as such a zip.

mod files;
mod reading;

pub use reading::Found;
use serde::{Deserialize, Serialize};
use vivarium_formats::has_pattern_ending;

use super::{Document, Library, LibraryError, fingerprint};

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

/// Whether a file of this name is worth trying as a pattern.
pub fn may_be_pattern(name: &str) -> bool {
    has_pattern_ending(name) || has_ending(name, &["txt", "csv", "tsv", "json", "zip"])
}

/// Whether a collection has a use for a file of this name.
pub fn is_collected(name: &str) -> bool {
    may_be_pattern(name) || has_ending(name, &["rule"])
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.to_lowercase().rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

/// The list could have been edited to name any file, so only a fingerprint's digits are taken.
fn zip_key(fingerprint: &str) -> String {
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
