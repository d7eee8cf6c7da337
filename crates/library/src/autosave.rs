//! The board as the player left it.
//!
//! An autosave is only ever overwritten by the running copy that last read or wrote it. Anything
//! else found there, such as another tab's board, first joins the earlier boards.

use std::sync::{MutexGuard, PoisonError};

use vivarium_engine::JobContext;
use vivarium_formats::SCENE_VERSION;

use super::document::refuse_newer;
use super::file_names::{chunks, fingerprint, fingerprint_of};
use super::library::AutosaveState;
use super::{Library, LibraryError, StoredBoard};

const AUTOSAVE_FILE: &str = "autosave.ron";
const RESCUED_FOLDER: &str = "rescued";

impl Library {
    /// The autosave if there is one, and whether its run had to be dropped. A damaged autosave is
    /// set aside, and the error says so.
    pub async fn read_autosave(
        &self,
        cx: &JobContext,
    ) -> Result<Option<(StoredBoard, bool)>, LibraryError> {
        let Some(bytes) = self.latest().await? else { return Ok(None) };
        match StoredBoard::decode(AUTOSAVE_FILE, &bytes, cx).await {
            Ok(found) => {
                self.autosave_state().own = Some(fingerprint(&bytes));
                Ok(Some(found))
            }
            Err(error) => Err(self.set_aside(error, &bytes).await),
        }
    }

    /// Replaces the autosave, unless a newer Vivarium wrote it.
    pub async fn write_autosave(
        &self,
        board: &StoredBoard,
        cx: &JobContext,
    ) -> Result<(), LibraryError> {
        let bytes = board.encode(cx).await?;
        let own = Some(fingerprint_of(chunks(&bytes), cx).await);
        let mut is_shared = false;
        if let Some(old) = self.latest().await? {
            let found = Some(fingerprint_of(chunks(&old), cx).await);
            is_shared = self.autosave_state().own != found && old != bytes;
            if is_shared {
                refuse_newer(AUTOSAVE_FILE, &old, SCENE_VERSION)?;
                self.keep(&old).await?;
            }
        }
        self.storage.write(AUTOSAVE_FILE, &bytes).await?;
        let written = AutosaveState { own: own.clone(), superseded: own };
        let before = std::mem::replace(&mut *self.autosave_state(), written);
        match before.superseded {
            Some(superseded) if is_shared => self.forget(&superseded).await,
            _ => Ok(()),
        }
    }

    /// Adds a board that is being replaced to the earlier boards.
    pub async fn keep_board(
        &self,
        board: &StoredBoard,
        cx: &JobContext,
    ) -> Result<(), LibraryError> {
        self.autosave_state().superseded = None;
        self.keep(&board.encode(cx).await?).await
    }

    /// The key and contents of a rescue file, which is stored when there is no time for a full
    /// autosave. The key includes the fingerprint of the autosave that it supersedes.
    pub async fn rescue_file(
        &self,
        board: &StoredBoard,
        cx: &JobContext,
    ) -> Result<(String, Vec<u8>), LibraryError> {
        let bytes = board.encode(cx).await?;
        let follows = self.autosave_state().own.clone().unwrap_or_default();
        Ok((format!("{RESCUED_FOLDER}/{}-{follows}.ron", fingerprint(&bytes)), bytes))
    }

    /// The autosave's contents. At the start, any rescued board takes its place first.
    async fn latest(&self) -> Result<Option<Vec<u8>>, LibraryError> {
        let mut latest = self.storage.read(AUTOSAVE_FILE).await?;
        if self.autosave_state().own.is_some() {
            return Ok(latest);
        }
        for file in self.scene_files(RESCUED_FOLDER).await? {
            let Some(rescued) = self.storage.read(&file).await? else { continue };
            if let Some(old) = &latest {
                refuse_newer(AUTOSAVE_FILE, old, SCENE_VERSION)?;
                if *old != rescued && !file.ends_with(&format!("-{}.ron", fingerprint(old))) {
                    self.keep(old).await?;
                }
            }
            self.storage.write(AUTOSAVE_FILE, &rescued).await?;
            self.storage.remove(&file).await?;
            latest = Some(rescued);
        }
        Ok(latest)
    }

    fn autosave_state(&self) -> MutexGuard<'_, AutosaveState> {
        self.autosave.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
