//! Which cells live and die, and on what shape of board.

mod binary;
mod built_in;
pub(crate) mod cyclic;
mod definition;
mod display;
mod error;
mod file;
mod grid;
mod isotropic;
mod looks;
mod map;
pub(crate) mod margolus;
pub(crate) mod marks;
mod mcell;
mod names;
mod notation;
pub(crate) mod one_dimensional;
mod parse;
mod presets;
pub(crate) mod ranged;
mod table;
mod turning;
mod unstable;

pub use binary::{Binary, CENTRE, Counts, Neighbourhood};
pub use definition::{Family, Rule};
pub use error::{RuleError, RuleFileError};
pub use file::{MAX_RULE_FILE_BYTES, RuleFile};
pub use grid::{Grid, Shape};
pub use isotropic::orientations;
pub use looks::StateName;
pub use mcell::is_mcell_family;
pub use parse::FindFile;
pub use presets::{Group, PRESETS, Preset, Start};
pub use table::{Symmetry, Window};
