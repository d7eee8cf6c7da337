//! The names that reports give to objects.

use std::sync::Arc;

use vivarium_engine::job::finish;
use vivarium_library::{Folder, Library, Names};

/// All that Vivarium knows, and those of the saved scenes that can be read.
pub fn names() -> Names {
    let library = Library::new(Arc::new(Folder::home()));
    let saved = finish(async |cx| library.list(cx).await).unwrap_or_default();
    let mut names = Names::default();
    saved.scenes.iter().for_each(|scene| names.add(scene));
    names
}
