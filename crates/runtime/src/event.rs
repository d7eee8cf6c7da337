//! What a runtime has to tell whoever drives it.

use vivarium_engine::{Camera, Limit};
use vivarium_library::{StoredBoard, challenge};

/// Something that a command or the background has brought about.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Another board is on show.
    Replaced {
        /// Whether it came with a view of its own, unlike a cleared board or a soup.
        is_opened: bool,
    },
    /// The sandbox has come back in place of a challenge. `Replaced` follows.
    ChallengeLeft,
    /// The board on show is to be watched from this view, and at this speed if one is given.
    Watch(Option<Camera>, Option<f64>),
    /// Work that was about to be replaced, for whoever keeps earlier boards.
    SetAside(Box<StoredBoard>),
    /// The tab that was just closed has been set aside.
    TabSetAside,
    /// A board has been parked, brought on show or closed, or its saved scene has changed.
    TabsChanged,
    /// Undo or redo has left this branch of the timeline.
    BranchSwapped(u64),
    /// The last undo step took away cells that the player did not point at.
    CellsLost(Loss),
    /// The automatic engine has taken over from one that met this limit.
    EngineGaveWay(Limit),
    /// A board has opened without its run.
    RunUnread(Limit),
    /// The memory could not be divided among the tabs.
    MemoryUnshared(Limit),
    /// Stepping has met a limit.
    Stopped(Limit),
}

/// How cells were lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// The board was cleared.
    Cleared,
    /// A soup took their place.
    ToSoup,
    /// So many were beyond the new edges of the board.
    CutOff(u128),
    /// So many were in states that the new rule lacks.
    WithoutState(u128),
    /// Some were in states that the new rule lacks, and now have state 1.
    States,
    /// Some were a trail or marks that the new rule cannot keep.
    Marks,
    /// A restart dropped the edits that were made after the first generation.
    LaterEdits,
}

/// Why a command has changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// It would pass a limit.
    Limit(Limit),
    /// It is for the sandbox alone.
    InChallenge,
    /// A challenge is edited at generation 0 only.
    RewindFirst,
    /// The challenge does not allow these cells.
    Cells(challenge::Refusal),
    /// A scene cannot hold that many annotations or stops.
    AnnotationsFull,
    /// There would be too many circuit parts, or one too far out.
    PartsFull,
    /// There is no room for another tab.
    TabsFull,
    /// It needs a second tab.
    OnlyOneTab,
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
