//! What is on the board: still lifes, oscillators and spaceships, and when a pattern settles.
//!
//! ```
//! use vivarium::life::analysis::{Kind, census, identify};
//! use vivarium::life::{Pattern, Rule};
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
//! let identity = identify(&glider, &Rule::life())?;
//! assert_eq!((identity.kind(), identity.apgcode()), (Kind::Spaceship, Some("xq4_153")));
//!
//! let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
//! let ash = census(&r_pentomino, &Rule::life())?;
//! assert_eq!(ash.settled_at(), Some(1103));
//! assert_eq!(ash.tallies()[0].identity().apgcode(), Some("xs4_33"));
//! assert_eq!(ash.tallies()[0].count(), 8);
//! # Ok::<(), vivarium::life::Limit>(())
//! ```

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
mod separate;
mod settle;
mod spot;
mod watcher;
mod why;

pub use becoming::Becomes;
pub(crate) use cells::unwrapped;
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
    apgcode::Speller,
    cycle::Cycle,
    engine_at::engine_at,
    forming::{Forming, forming},
    identity::{Hint, identify_paced},
    locate::locate,
    motion::Heading,
    object::Object,
    settle::{CENSUS_GENERATIONS, take_census},
    spot::Spot,
    watcher::Watcher,
    why::{Fate, Reason, next_states, window_at},
};
