//! The simulation. It is pure and deterministic: no graphics, files, clock or global state.
//!
//! x grows to the right and y grows down.

pub mod analysis;
pub mod annotations;
pub mod finder;
pub mod format;
pub mod job;
pub mod search;
pub mod timeline;

pub use vivarium_engine::{
    Behaviour, Budget, Camera, Cell, CountError, EngineKind, Grid, Halt, Limit,
    MAX_RULE_FILE_BYTES, Neighbourhood, Options, Pattern, Progress, Rect, Rule, RuleError,
    RuleFile, RuleFileError, Scene, Shape, Simulation, StateName, Statistics, Transform, Turnover,
    parse_generations, step,
};
