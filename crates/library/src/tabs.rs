//! The boards of the tabs that are not on show. The one on show is the autosave.
//!
//! Each is written once, as `tabs/number-fingerprint.ron`, and removed when it is on show again. So
//! two running copies never overwrite each other's, and the next launch has the tabs of both.

use serde::{Deserialize, Serialize};
use vivarium_engine::JobContext;

use super::file_names::fingerprint;
use super::{Document, Library, LibraryError, StoredBoard};

const FOLDER: &str = "tabs";

/// A tab as it was left.
pub struct StoredTab {
    /// Tabs stand in the order of their numbers.
    pub number: u64,
    /// Its key in the store.
    pub file: String,
    /// Its board, with the view and the speed.
    pub board: StoredBoard,
}

#[derive(Default, Serialize, Deserialize)]
struct Shown {
    /// The number of the tab whose board is the autosave.
    shown: u64,
}

impl Document for Shown {
    const FILE: &'static str = "tabs.ron";
}

impl Library {
    /// The stored tabs in order, and what is wrong with each that cannot be read.
    pub async fn read_tabs(
        &self,
        cx: &JobContext,
    ) -> Result<(Vec<StoredTab>, Vec<LibraryError>), LibraryError> {
        let (mut tabs, mut problems) = (Vec::new(), Vec::new());
        for file in self.scene_files(FOLDER).await? {
            let Some(bytes) = self.storage.read(&file).await? else { continue };
            let number = file.split(['/', '-']).nth(1).and_then(|it| it.parse::<u32>().ok());
            let number = number.unwrap_or_default().into();
            match StoredBoard::decode(&file, &bytes, cx).await {
                Ok((board, _)) => tabs.push(StoredTab { number, file, board }),
                Err(problem) => problems.push(self.set_aside(problem, &bytes).await),
            }
        }
        Ok((tabs, problems))
    }

    /// Stores a tab's board, and gives the file's key.
    pub async fn keep_tab(
        &self,
        number: u64,
        board: &StoredBoard,
        cx: &JobContext,
    ) -> Result<String, LibraryError> {
        let bytes = board.encode(cx).await?;
        let file = format!("{FOLDER}/{number:08}-{}.ron", fingerprint(&bytes));
        self.storage.write(&file, &bytes).await?;
        Ok(file)
    }

    /// Removes the tab with this key.
    pub async fn remove_tab(&self, file: &str) -> Result<(), LibraryError> {
        Ok(self.storage.remove(file).await?)
    }

    /// The number of the tab on show. It only orders the tabs, so losing it is no error.
    pub async fn shown_tab(&self) -> u64 {
        let stored = self.read_document::<Shown>().await.ok().flatten();
        stored.unwrap_or_default().shown.min(u32::MAX.into())
    }

    /// Records the number of the tab on show.
    pub async fn set_shown_tab(&self, shown: u64) -> Result<(), LibraryError> {
        self.write_document(&Shown { shown }).await
    }
}
