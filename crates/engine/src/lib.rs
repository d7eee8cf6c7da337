//! Patterns, rules, scenes and the engines that run them. It is pure and deterministic: no
//! graphics, files, clock or global state.
//!
//! x grows to the right and y grows down.

#[macro_use]
#[doc(hidden)]
pub mod message;

mod budget;
mod count;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod guide;
#[doc(hidden)]
pub mod job;
mod limit;
mod memory;
#[doc(hidden)]
pub mod paste;
pub mod pattern;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod race;
#[doc(hidden)]
pub mod raster;
pub mod rule;
mod scene;
mod simulation;
#[doc(hidden)]
pub mod timeline;

pub use budget::Budget;
pub use count::{CountError, parse_generations};
pub use engine::{EngineKind, Halt, Options, Progress, Turnover};
pub use limit::Limit;
pub use memory::Memory;
pub use pattern::{Cell, Pattern, Rect, Transform};
#[doc(hidden)]
pub use rule::{Counts, FindFile, Group, PRESETS, Preset, Shape, Start};
pub use rule::{
    Grid, MAX_RULE_FILE_BYTES, Neighbourhood, Rule, RuleError, RuleFile, RuleFileError, StateName,
};
pub use scene::{Behaviour, Camera, Scene};
pub use simulation::{Simulation, Statistics, step};
