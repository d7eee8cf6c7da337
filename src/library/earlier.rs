//! The boards that something else replaced: the last 20, each in a file named
//! `number-time-fingerprint.ron`. The first release wrote no time.

use std::time::Duration;

use web_time::SystemTime;

use super::{Board, Library, LibraryError, fingerprint};
use crate::life::job::Pace;

const FOLDER: &str = "previous";
/// How many earlier boards are kept.
pub const EARLIER_BOARDS: usize = 20;

/// A board that was set aside.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierBoard {
    /// The board, with its run.
    pub board: Board,
    /// How long ago, if that is known.
    pub age: Option<Duration>,
}

impl Library {
    /// The earlier boards, newest first, and what is wrong with each that cannot be read.
    pub async fn earlier_boards(
        &self,
        pace: &Pace,
    ) -> Result<(Vec<EarlierBoard>, Vec<LibraryError>), LibraryError> {
        let (mut boards, mut problems) = (Vec::new(), Vec::new());
        for file in self.scene_files(FOLDER).await?.iter().rev() {
            let Some(bytes) = self.storage.read(file).await? else { continue };
            let age =
                number_in(file, 2).map(|then| now().saturating_sub(Duration::from_secs(then)));
            match Board::decode(file, &bytes, pace).await {
                Ok((board, _)) => boards.push(EarlierBoard { board, age }),
                Err(problem) => problems.push(problem),
            }
            pace.yield_now().await;
        }
        Ok((boards, problems))
    }

    /// Stores `bytes` as the newest earlier board, in place of any that is the same.
    pub(super) async fn keep(&self, bytes: &[u8]) -> Result<(), LibraryError> {
        let mut older = self.numbered_files().await?;
        let last = older.iter().filter_map(|file| number_in(file, 1)).max().unwrap_or(0);
        let (next, ending) = (last.saturating_add(1), ending(&fingerprint(bytes)));
        let file = format!("{FOLDER}/{next:08}-{}{ending}", now().as_secs());
        self.storage.write(&file, bytes).await?;

        older.retain(|old| *old != file);
        let (duplicates, others): (Vec<_>, Vec<_>) =
            older.iter().partition(|old| old.ends_with(&ending));
        for old in duplicates.iter().chain(others.iter().rev().skip(EARLIER_BOARDS - 1)) {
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
