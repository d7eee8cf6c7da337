//! A simulation that remembers: rewind to any generation, and undo any change.
//!
//! Life is deterministic, so a run is fully told by its first board and by the edits made along
//! the way. Everything else is a cache. Keyframes are boards kept to shorten the replay, and any
//! of them can be dropped. To reach a generation, restore the last keyframe before it and step on,
//! making each recorded edit as its generation comes up.
//!
//! ```text
//! origin        edit          now            furthest
//!   ●───────○────◆───○────○──○─┼─○───○───────○──┤       ○ keyframes, thinner far from now
//! ```

mod changes;
mod detaching;
mod details;
mod history;
mod journal;
mod mirror;
mod run;
mod state;
mod travel;
mod undo;

pub use details::Details;
pub use history::EditHistory;
pub use journal::{Entry, Journal};
pub use mirror::{Mirror, Packed};
pub use run::Sample;
pub use state::Timeline;
