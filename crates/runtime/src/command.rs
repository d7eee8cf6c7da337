//! All the ways to change a runtime, as data.

use serde::{Deserialize, Serialize};
use vivarium_engine::annotations::Markup;
use vivarium_engine::parts::Parts;
use vivarium_engine::timeline::Journal;
use vivarium_engine::{Camera, EngineKind, Pattern, Rule, Scene};
use vivarium_library::StoredBoard;
use vivarium_library::challenge::Challenge;

use crate::snapshot::Revision;

/// A change. It applies to the generation that was last readable, however far the background is.
///
/// Each undo step begins a new branch of the timeline. A command that names the branch which the
/// one before it led to joins that undo step, unless something else has changed the board since.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// An undo step of its own. If it leaves nothing of the run, the old board is set aside.
    Edit(Edit),
    /// One part of an edit that has several, with the branch that the earlier parts led to.
    Amend(Edit, Option<u64>),
    /// An edit, and the circuit parts that the board has after it, as one undo step.
    Build(Edit, Parts),
    /// Replaces the annotations and the tour. The branch is as for `Amend`.
    Annotate(Markup, Option<u64>),
    /// The same, as part of the edit of cells that has left this branch, if one has.
    AmendAnnotations(Markup, u64),
    /// Drops the details that the last undo step has made untrue, as part of that step.
    OutdateDetails {
        /// Whether none of the old pattern is left.
        is_pattern_gone: bool,
    },
    /// Calls off the change that led to this branch, unless another has come since. Undo and redo
    /// are left as they were before it.
    Retract(u64),
    /// Takes back the last change.
    Undo,
    /// Takes back the last undo.
    Redo,
    /// Goes back to the start of the run. A board with later edits is set aside.
    Restart,
    /// Heads for a generation in the background.
    GoTo(u128),
    /// Changes the rule from this generation on.
    SetRule(Rule),
    /// Picks the engine.
    SetEngine(EngineKind),
    /// Sets the memory limit that all the tabs share, in MiB.
    SetMemory(u64),
    /// Starts or stops recording where the engine looks.
    WatchWork(bool),
    /// The view, which is kept with a board that is parked or set aside.
    SetCamera(Camera),
    /// The speed, which is kept with a board that is parked.
    SetSpeed(f64),
    /// Sets the name, author and description.
    Describe([String; 3]),
    /// Puts a scene and its run in the sandbox, as a change that can be undone, and brings the
    /// sandbox on show. Unsaved work is set aside.
    Open(Box<Scene>, Journal, Replacement),
    /// Makes the sandbox this scene, for a script. All that has changed since this branch is one
    /// undo step. Unsaved work is set aside.
    Rewrite(Box<Scene>, u64),
    /// Shows a scene whose every edit the challenge vets, while the sandbox waits.
    EnterChallenge(Box<Scene>, Box<Challenge>),
    /// Brings the sandbox back.
    LeaveChallenge,
    /// The board was saved under this name, as it stood at this revision.
    Saved(String, Revision),
    /// A saved scene, which a tab may have, went from the first name to the second.
    Renamed(String, String),
    /// A saved scene is gone, and a tab may have its last copy.
    Deleted(String),
    /// Adds, shows, closes or compares tabs.
    Tabs(TabCommand),
    /// Gives the sandbox, as it comes back from the store, its number among the tabs.
    RestoreShownTab(u64),
    /// Adds a stored board as a parked tab, with this number if that is free.
    RestoreTab(u64, Box<StoredBoard>),
}

/// The cells that change. Those in both patterns end up alive.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Edit {
    /// The cells to clear.
    pub remove: Pattern,
    /// The cells to set.
    pub add: Pattern,
}

impl Edit {
    /// An edit that only sets cells.
    pub fn adding(add: Pattern) -> Self {
        Self { add, ..Self::default() }
    }

    /// An edit that only clears cells.
    pub fn removing(remove: Pattern) -> Self {
        Self { remove, ..Self::default() }
    }
}

/// Where a new sandbox comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Replacement {
    /// The library or a saved scene.
    Opened,
    /// A file or a link. The old board is set aside even if it has no edits.
    Imported,
    /// An earlier board.
    Recovered {
        /// Whether no saved scene has it.
        is_unsaved: bool,
    },
    /// A cleared board or a soup, which keeps the view and the speed.
    Fresh,
    /// The first board after a launch, which leaves nothing to undo.
    Initial {
        /// Whether no saved scene has it.
        is_unsaved: bool,
    },
}

/// A change to the tabs, which are known by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TabCommand {
    /// An empty board, under the sandbox's rule.
    New,
    /// A copy of the sandbox, with its run.
    Duplicate,
    /// Shows this tab.
    Show(u64),
    /// Shows the tab after this one, or else the first.
    Next,
    /// Shows the tab before this one, or else the last.
    Previous,
    /// `None` is the tab on show.
    Close(Option<u64>),
    /// Compares the sandbox with another tab, by default a neighbour. Asking again ends that.
    Compare(Comparison, Option<u64>),
    /// Brings the compared board to the sandbox's generation.
    MatchGenerations,
}

/// How another board is shown with the sandbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    /// In a second pane.
    SideBySide,
    /// As the cells that only one of the two has.
    Differences,
}
