//! The boards that something else replaced, each in a file named `number-time-fingerprint.ron`.
//! The first release wrote no time.
//!
//! An edited board stays until the player deletes it. An unedited one has `unedited-` before its
//! fingerprint, and only the last 20 of those are kept.

use std::time::Duration;

use vivarium_engine::JobContext;
use web_time::SystemTime;

use super::board::is_unedited;
use super::file_names::fingerprint;
use super::{Library, LibraryError, StoredBoard};

const FOLDER: &str = "previous";
const UNEDITED: &str = "-unedited";
/// How many unedited boards are kept.
pub const UNEDITED_BOARDS: usize = 20;

/// A board that was set aside.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierBoard {
    /// The board, with its run.
    pub board: StoredBoard,
    /// How long ago, if that is known.
    pub age: Option<Duration>,
    /// Its key in the store, unless it is still waiting to be stored.
    pub file: Option<String>,
}

/// The latest of the earlier boards.
#[derive(Default)]
pub struct EarlierListing {
    /// Newest first.
    pub boards: Vec<EarlierBoard>,
    /// What is wrong with each file that cannot be read.
    pub problems: Vec<LibraryError>,
    /// Whether older edited boards were left out.
    pub has_more: bool,
}

impl Library {
    /// The unedited boards and the last `most_edited` of the others.
    pub async fn earlier_boards(
        &self,
        most_edited: usize,
        cx: &JobContext,
    ) -> Result<EarlierListing, LibraryError> {
        let (mut listing, mut edited) = (EarlierListing::default(), 0);
        for file in self.scene_files(FOLDER).await?.into_iter().rev() {
            if !file.contains(UNEDITED) {
                edited += 1;
                if edited > most_edited {
                    listing.has_more = true;
                    continue;
                }
            }
            let Some(bytes) = self.storage.read(&file).await? else { continue };
            let age =
                number_in(&file, 2).map(|then| now().saturating_sub(Duration::from_secs(then)));
            match StoredBoard::decode(&file, &bytes, cx).await {
                Ok((board, _)) => {
                    listing.boards.push(EarlierBoard { board, age, file: Some(file) })
                }
                Err(problem) => listing.problems.push(problem),
            }
            cx.yield_now().await;
        }
        Ok(listing)
    }

    /// Deletes the earlier board with this key.
    pub async fn delete_earlier_board(&self, file: &str) -> Result<(), LibraryError> {
        Ok(self.storage.remove(file).await?)
    }

    /// Stores `bytes` as the newest earlier board, in place of any that is the same.
    pub(super) async fn keep(&self, bytes: &[u8]) -> Result<(), LibraryError> {
        let mut older = self.numbered_files().await?;
        let last = older.iter().filter_map(|file| number_in(file, 1)).max().unwrap_or(0);
        let (next, ending) = (last.saturating_add(1), ending(&fingerprint(bytes)));
        let kind = if is_unedited(bytes) { UNEDITED } else { "" };
        let file = format!("{FOLDER}/{next:08}-{}{kind}{ending}", now().as_secs());
        self.storage.write(&file, bytes).await?;

        older.retain(|old| *old != file);
        let (duplicates, others): (Vec<_>, Vec<_>) =
            older.iter().partition(|old| old.ends_with(&ending));
        let unedited = others.into_iter().chain([&file]).filter(|it| it.contains(UNEDITED));
        for old in duplicates.into_iter().chain(unedited.rev().skip(UNEDITED_BOARDS)) {
            self.storage.remove(old).await?;
        }
        Ok(())
    }

    /// Removes the earlier board with this fingerprint, if there is one.
    pub(super) async fn forget(&self, fingerprint: &str) -> Result<(), LibraryError> {
        for file in self.numbered_files().await? {
            if file.ends_with(&ending(fingerprint)) {
                self.storage.remove(&file).await?;
            }
        }
        Ok(())
    }

    /// A file that somebody else put in the folder is listed, but never removed.
    async fn numbered_files(&self) -> Result<Vec<String>, LibraryError> {
        let mut files = self.scene_files(FOLDER).await?;
        files.retain(|file| number_in(file, 1).is_some());
        Ok(files)
    }
}

fn ending(fingerprint: &str) -> String {
    format!("-{fingerprint}.ron")
}

/// The number that is part `index` of a file's key, where the folder is part 0. The fingerprint is
/// never taken for one, as `.ron` follows it.
fn number_in(file: &str, index: usize) -> Option<u64> {
    file.split(['/', '-']).nth(index)?.parse().ok()
}

pub(super) fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
