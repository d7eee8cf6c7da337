//! The board as the player left it, and the boards that it replaced.
//!
//! An autosave is only ever overwritten by the running copy that last read or wrote it. Anything
//! else found there, such as another tab's board, first joins the previous autosaves.

use std::sync::{MutexGuard, PoisonError};

use super::document::refuse_newer;
use super::{Library, LibraryError, Listing, SCENE_VERSION, decode, encode, fingerprint};
use crate::life::Scene;
use crate::life::job::Pace;

const AUTOSAVE_FILE: &str = "autosave.ron";
const RESCUED_FOLDER: &str = "rescued";
const PREVIOUS_FOLDER: &str = "previous";
const PREVIOUS_KEPT: usize = 20;

/// What this running copy knows about the autosave.
#[derive(Default)]
pub(super) struct AutosaveState {
    /// The fingerprint of what it last read or wrote.
    own: Option<String>,
    /// Where it last put another running copy's autosave. Each such board replaces the one before,
    /// or two copies playing side by side would soon push out everything older.
    displaced: Option<String>,
}

impl Library {
    /// The autosave, if there is one. A damaged one is set aside, and the error says so.
    pub async fn read_autosave(&self, pace: &Pace) -> Result<Option<Scene>, LibraryError> {
        let Some(bytes) = self.latest().await? else { return Ok(None) };
        match decode(AUTOSAVE_FILE, &bytes, pace).await {
            Ok(scene) => {
                self.autosave_state().own = Some(fingerprint(&bytes));
                Ok(Some(scene))
            }
            Err(error) => Err(self.set_aside(error, &bytes).await),
        }
    }

    /// Replaces the autosave, unless a newer Vivarium wrote it.
    pub async fn write_autosave(&self, scene: &Scene, pace: &Pace) -> Result<(), LibraryError> {
        let bytes = encode(scene, pace).await?;
        if let Some(old) = self.latest().await? {
            refuse_newer(AUTOSAVE_FILE, &old, SCENE_VERSION)?;
            let own = self.autosave_state().own.clone();
            if old != bytes && own != Some(fingerprint(&old)) {
                let kept = self.keep(&old).await?;
                // An autosave found before this copy's first read or write is from an earlier run,
                // so it is kept and never counts as displaced.
                let stale =
                    own.and(kept).and_then(|kept| self.autosave_state().displaced.replace(kept));
                if let Some(stale) = stale {
                    self.storage.remove(&stale).await?;
                }
            }
        }
        self.storage.write(AUTOSAVE_FILE, &bytes).await?;
        self.autosave_state().own = Some(fingerprint(&bytes));
        Ok(())
    }

    /// Adds the autosave to the previous autosaves, before something else is opened.
    pub async fn keep_autosave(&self) -> Result<(), LibraryError> {
        if let Some(bytes) = self.latest().await? {
            self.keep(&bytes).await?;
        }
        Ok(())
    }

    /// Adds a board to the previous autosaves, such as one whose last changes are not yet saved.
    pub async fn keep_scene(&self, scene: &Scene, pace: &Pace) -> Result<(), LibraryError> {
        self.keep(&encode(scene, pace).await?).await.map(drop)
    }

    /// The previous autosaves, newest first.
    pub async fn previous_autosaves(&self, pace: &Pace) -> Result<Listing, LibraryError> {
        let mut files = self.scene_files(PREVIOUS_FOLDER).await?;
        files.reverse();
        Ok(self.read_all(files, pace).await)
    }

    /// The key and contents of a rescue file, which is stored when there is no time for a full
    /// autosave. The key includes the fingerprint of the autosave that it supersedes.
    pub async fn rescue_file(
        &self,
        scene: &Scene,
        pace: &Pace,
    ) -> Result<(String, Vec<u8>), LibraryError> {
        let bytes = encode(scene, pace).await?;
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

    /// Stores `bytes` as the newest previous autosave. Returns its key, unless it was a duplicate.
    async fn keep(&self, bytes: &[u8]) -> Result<Option<String>, LibraryError> {
        let files = self.scene_files(PREVIOUS_FOLDER).await?;
        let number = |file: &String| file.split(['/', '-']).nth(1)?.parse::<u32>().ok();
        let next = files.iter().filter_map(number).max().map_or(1, |last| last.saturating_add(1));
        let ending = format!("-{}.ron", fingerprint(bytes));
        let file = format!("{PREVIOUS_FOLDER}/{next:08}{ending}");
        self.storage.write(&file, bytes).await?;

        let older = files.iter().filter(|old| number(old).is_some() && **old != file);
        let (duplicates, others): (Vec<_>, Vec<_>) = older.partition(|old| old.ends_with(&ending));
        for old in duplicates.iter().chain(others.iter().rev().skip(PREVIOUS_KEPT - 1)) {
            self.storage.remove(old).await?;
        }
        Ok(duplicates.is_empty().then_some(file))
    }

    fn autosave_state(&self) -> MutexGuard<'_, AutosaveState> {
        self.autosave.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
