//! What can go wrong with the player's files.

use std::fmt;

use vivarium_engine::message::{Explain, Text};
use vivarium_formats::WriteError;

vivarium_engine::messages! {
    /// Why a store could not do what it was asked.
    pub enum StorageError {
        Full = "storage-full": "there is no storage space left",
        Denied { path: String } = "storage-denied": "{path} is read-only or not yours to use",
        Blocked = "storage-blocked": "the browser does not let this page store anything",
        NoHome = "storage-no-home": "there is no data folder; set VIVARIUM_HOME to choose one",
        TooLarge { path: String } = "storage-too-large": "{path} is over the file limit of 256 MiB",
        Other { path: String, cause: String } = "storage-other": "{path}: {cause}",
    }
}

vivarium_engine::messages! {
    /// Why the library could not do what it was asked. No file is lost.
    pub enum LibraryError {
        Storage { cause: StorageError } = "library-storage": "{cause}",
        Unnamed = "library-unnamed": "a scene needs a name",
        Exists { name: String } = "library-exists": "a scene named “{name}” already exists",
        Missing { name: String } = "library-missing": "no saved scene is named “{name}”",
        Occupied { file: String } = "library-occupied":
            "{file} holds another scene; choose another name",
        Newer { file: String } = "library-newer":
            "{file} comes from a newer version of Vivarium, and is left as it is",
        Damaged { file: String, cause: Cause } = "library-damaged": "{file} is damaged: {cause}",
        SetAside { file: String, kept: String, cause: Cause } = "library-set-aside":
            "{file} is damaged ({cause}), and was set aside as {kept}",
        Gone { file: String } = "library-gone": "{file} is no longer there",
        Unreadable { file: String, cause: Cause } = "library-unreadable": "{file}: {cause}",
        TooManyFiles { file: String, most: usize } = "library-too-many-files":
            "{file} holds more than {most} files: choose a folder inside it",
        Unwritable { cause: WriteError } = "library-unwritable": "{cause}",
    }
}

impl LibraryError {
    pub(super) fn damaged(file: &str, cause: &impl Explain) -> Self {
        Self::Damaged { file: file.into(), cause: Cause(Box::new(cause.explain())) }
    }

    pub(super) fn unreadable(file: &str, cause: &impl Explain) -> Self {
        Self::Unreadable { file: file.into(), cause: Cause(Box::new(cause.explain())) }
    }
}

impl From<StorageError> for LibraryError {
    fn from(cause: StorageError) -> Self {
        Self::Storage { cause }
    }
}

/// What a reader said about a damaged file.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause(Box<Text>);

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.english)
    }
}

impl Explain for Cause {
    fn explain(&self) -> Text {
        Text::clone(&self.0)
    }
}
