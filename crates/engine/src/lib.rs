//! Patterns, rules, scenes and the engines that run them. It is pure and deterministic: no
//! graphics, files, clock or global state.
//!
//! x grows to the right and y grows down.
//!
//! ```
//! use vivarium_engine::{Pattern, Rule, Simulation};
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
//! let mut simulation = Simulation::new(&glider, &Rule::life())?;
//! simulation.run(4_000_000)?;
//!
//! assert_eq!(simulation.pattern(), glider.translated(1_000_000, 1_000_000)?);
//! # Ok::<(), vivarium_engine::Limit>(())
//! ```

#[macro_use]
pub mod message;

pub mod annotations;
mod budget;
mod camera;
mod count;
pub mod engine;
mod flood;
mod frozen;
pub mod job;
mod limit;
mod memory;
mod options;
pub mod parts;
pub mod paste;
pub mod pattern;
mod progress;
pub mod puzzle;
pub mod race;
pub mod raster;
pub mod rule;
mod scene;
mod serialising;
mod simulation;
mod threads;
pub mod timeline;

pub use budget::Budget;
pub use camera::Camera;
pub use count::{CountError, parse_generations};
pub use flood::flood;
pub use job::JobContext;
pub use limit::Limit;
pub use memory::Memory;
pub use options::{EngineKind, Options};
pub use pattern::{Cell, Pattern, Rect, Transform};
pub use progress::{Halt, Progress, Turnover};
pub use rule::{
    Counts, FindFile, Grid, Group, MAX_RULE_FILE_BYTES, Neighbourhood, PRESETS, Preset, Rule,
    RuleError, RuleFile, RuleFileError, Shape, Start, StateName,
};
pub use scene::{Behaviour, Scene};
pub use simulation::{Simulation, Statistics, step};
pub use threads::{ThreadCount, ThreadPool};
