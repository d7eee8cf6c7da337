//! What is on the board: objects, censuses, collisions and soup searches.

mod activity;
mod apgcode;
mod becoming;
mod cells;
mod census;
#[doc(hidden)]
pub mod collision;
mod cycle;
mod effort;
mod encounter;
mod engine_at;
mod engines;
mod forming;
mod growth;
mod identity;
mod lineage;
mod listing;
mod locate;
mod motion;
mod object;
mod partition;
mod populations;
mod prediction;
mod regions;
pub mod search;
mod separate;
mod settle;
mod spot;
mod watcher;
mod why;

pub use becoming::Becomes;
pub use cells::unwrapped;
pub use census::{Census, GaveUp, Tally};
pub(crate) use engines::growing_board;
pub use growth::{Growth, GrowthKind};
pub use identity::{Identity, Kind, identify};
pub use locate::object_at;
pub use motion::Motion;
pub(crate) use separate::objects_of;
pub use settle::census;
pub(crate) use settle::{Allowance, census_within};
#[doc(hidden)]
pub use {
    apgcode::ApgcodeEncoder,
    cycle::Cycle,
    engine_at::engine_at,
    forming::{Forming, forming},
    identity::{Hint, identify_async},
    locate::locate,
    motion::Heading,
    object::Object,
    settle::{CENSUS_GENERATIONS, take_census},
    spot::StateCell,
    watcher::Watcher,
    why::{Fate, Reason, next_states, window_at},
};
