//! Keeping the store's tabs in line with the workspace's.
//!
//! The order of writing loses nothing if the game is killed midway: first the boards that were
//! parked, then the autosave, and only then are the files of tabs that have gone removed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vivarium_engine::JobContext;
use vivarium_library::{Library, LibraryError, StoredBoard, StoredTab};
use vivarium_runtime::{Command, ParkedBoard};

use crate::game::core::{Editor, SetAside, Workspace};

/// What the store has. Clones share it with the work in the queue.
#[derive(Clone, Default)]
pub struct StoredTabs(Arc<Mutex<Stored>>);

#[derive(Default)]
struct Stored {
    /// By [`ParkedBoard::serial`].
    files: BTreeMap<u64, String>,
    shown: u64,
}

/// The tabs at one moment.
pub struct Snapshot {
    parked: Vec<ParkedBoard>,
    shown: u64,
}

impl Snapshot {
    pub fn of(workspace: &Workspace) -> Self {
        Self { parked: workspace.parked_boards(), shown: workspace.shown_tab() }
    }
}

/// The tabs as a launch finds them.
pub struct Loaded {
    tabs: Vec<StoredTab>,
    problems: Vec<LibraryError>,
    shown: u64,
}

impl Loaded {
    /// A store that cannot be read at all is reported as the autosave is read.
    pub async fn from(library: &Library, cx: &JobContext) -> Self {
        let (tabs, problems) = library.read_tabs(cx).await.unwrap_or_default();
        Self { tabs, problems, shown: library.shown_tab().await }
    }
}

impl StoredTabs {
    /// Puts the tabs beside the `autosave`, which is on show already.
    pub fn restore(&self, loaded: Loaded, autosave: &StoredBoard, editor: &mut Editor) {
        loaded.problems.iter().for_each(|cause| editor.notices.fail("autosave-unread", cause));
        editor.apply(Command::RestoreShownTab(loaded.shown));
        let mut stored = self.lock();
        stored.shown = loaded.shown;
        for (StoredTab { number, file, board }, index) in loaded.tabs.into_iter().zip(0..) {
            // A game that was killed in mid-switch leaves a board in both places.
            let is_shown = number == loaded.shown && board == *autosave;
            let restore = || Command::RestoreTab(number, Box::new(board.clone()));
            let restored =
                (!is_shown).then(|| editor.try_apply(restore()).map(|_| editor.last_serial()));
            if let Some(Err(limit)) = &restored {
                editor.notices.fail("autosave-unread", limit);
                editor.commands.trigger(SetAside(board));
            }
            // A file that no tab has goes with the next autosave.
            stored.files.insert(restored.and_then(Result::ok).unwrap_or(u64::MAX - index), file);
        }
    }

    /// Whether the autosave's place is still that of the board on show.
    pub fn is_current(&self, workspace: &Workspace) -> bool {
        self.lock().shown == workspace.shown_tab()
    }

    pub async fn add_new(
        &self,
        now: &Snapshot,
        library: &Library,
        cx: &JobContext,
    ) -> Result<(), LibraryError> {
        for ParkedBoard { number, serial, board } in &now.parked {
            if !self.lock().files.contains_key(serial) {
                let file = library.keep_tab(*number, board, cx).await?;
                self.lock().files.insert(*serial, file);
            }
        }
        Ok(())
    }

    pub async fn remove_old(&self, now: &Snapshot, library: &Library) -> Result<(), LibraryError> {
        if self.lock().shown != now.shown {
            library.set_shown_tab(now.shown).await?;
            self.lock().shown = now.shown;
        }
        let is_parked = |serial: &u64| now.parked.iter().any(|it| it.serial == *serial);
        let old = Vec::from_iter(self.lock().files.extract_if(.., |serial, _| !is_parked(serial)));
        for (_, file) in old {
            // A board that was shown and parked again unchanged has the same file.
            if !self.lock().files.values().any(|kept| *kept == file) {
                library.remove_tab(&file).await?;
            }
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Stored> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
