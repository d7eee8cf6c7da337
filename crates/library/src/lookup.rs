//! Finding a scene by a name that the player typed.
//!
//! A link is for other people too, so a name in one means only a built-in scene.

use vivarium_engine::{JobContext, Scene};
use vivarium_formats::{Opened, ReadError, Reader, is_link};

use super::built_in::find_built_in;
use super::{Library, LibraryError};

const MAX_NAME_BYTES: usize = 1024;

impl Library {
    /// The scene saved under exactly this name, or else the built-in one, or else a saved one
    /// whose name differs only in case.
    pub async fn find_scene(
        &self,
        name: &str,
        cx: &JobContext,
    ) -> Result<Option<Scene>, LibraryError> {
        match self.load(name, cx).await {
            // Built-in scenes need no data folder.
            Err(LibraryError::Missing { .. } | LibraryError::Storage { .. }) => {}
            saved => return saved.map(Some),
        }
        if let Some(scene) = find_built_in(name) {
            return Ok(Some(scene.clone()));
        }
        let saved = self.list(cx).await.unwrap_or_default().scenes;
        Ok(saved.into_iter().find(|scene| scene.name.to_lowercase() == name.to_lowercase()))
    }

    /// Reads typed or pasted text, which is a pattern, a link, or else the name of a scene.
    pub async fn read_typed(
        &self,
        text: &[u8],
        reader: &Reader<'_>,
        cx: &JobContext,
    ) -> Result<Opened, ReadError> {
        let read = reader.read_async(text, cx).await;
        if read.is_err()
            && text.len() < MAX_NAME_BYTES
            && let Some(name) = str::from_utf8(text).ok().filter(|text| !is_link(text))
            && let Ok(Some(scene)) = self.find_scene(name.trim(), cx).await
        {
            return reader.open_named(scene);
        }
        read
    }
}
