//! The list of engines, and the settings that they are built with.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An algorithm. They all give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// Whichever of tiles, HashLife and StreamLife is fastest on the current board.
    #[default]
    Auto,
    /// Tiles stepped with SIMD: best for chaos, and for one generation at a time. It runs every rule.
    Tiles,
    /// A memoised quadtree: best for regular patterns over long spans. It needs an endless board, a
    /// range of 1, and a rule that is the same in every generation.
    HashLife,
    /// A dense board, with every cell's neighbours counted in a copy. This and the engines below
    /// are for study: they run B/S rules on small boards, endless or with dead edges.
    Naive,
    /// A dense board and no copy: a changing cell has a state of its own.
    InPlaceStates,
    /// A dense board and no copy: each cell holds this generation and the next.
    InPlaceBits,
    /// A dense board, of which only live cells and their neighbours are checked.
    NearLive,
    /// A hash set of live cells.
    Gridless,
    /// A hash set of live cells, with no cell checked twice.
    GridlessOnce,
    /// Stored neighbour counts, searched only where something changed.
    VLife,
    /// HashLife with streams of gliders that pass each other kept apart: best for machines that
    /// carry their recipe on such a tape. It runs the two-state rules that HashLife does.
    StreamLife,
}

impl EngineKind {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Tiles,
        Self::HashLife,
        Self::StreamLife,
        Self::Naive,
        Self::InPlaceStates,
        Self::InPlaceBits,
        Self::NearLive,
        Self::Gridless,
        Self::GridlessOnce,
        Self::VLife,
    ];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::StreamLife => "streamlife",
            Self::Naive => "naive",
            Self::InPlaceStates => "in-place-states",
            Self::InPlaceBits => "in-place-bits",
            Self::NearLive => "near-live",
            Self::Gridless => "gridless",
            Self::GridlessOnce => "gridless-once",
            Self::VLife => "vlife",
        }
    }

    /// The engine with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

impl Serialize for EngineKind {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for EngineKind {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        let unknown = || serde::de::Error::custom(format_args!("no engine is called {name}"));
        Self::from_name(&name).ok_or_else(unknown)
    }
}

/// How a simulation may use the machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The algorithm.
    pub engine: EngineKind,
    /// The most threads to step on, or 0 for one a core. The result does not depend on it.
    pub threads: usize,
    /// The most memory for cells and caches.
    pub memory_mib: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: EngineKind::Auto, threads: 0, memory_mib: 2048 }
    }
}
