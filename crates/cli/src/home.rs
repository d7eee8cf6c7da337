//! The player's data folder.

use std::sync::Arc;

use vivarium_engine::job::finish;
use vivarium_library::{Folder, Library, Names};

pub fn library() -> Library {
    Library::new(Arc::new(Folder::home()))
}

/// The names of objects, with those of the saved scenes that can be read.
pub fn names() -> Names {
    finish(async |cx| library().list(cx).await.unwrap_or_default().names(cx).await)
}
