//! The boards, their tabs and their background work, with no window.
//!
//! A [`Runtime`] changes only by a [`Command`], which serde can carry. It is read through `&self`
//! or a [`Snapshot`], and tells what else has happened in [`Event`]s. It never waits for a worker.
//!
//! ```
//! use vivarium_engine::Pattern;
//! use vivarium_runtime::{Command, Edit, Runtime};
//!
//! let mut runtime = Runtime::default();
//! let blinker = Pattern::from_cells([(0, 1), (1, 1), (2, 1)]).unwrap();
//! runtime.apply(Command::Edit(Edit::adding(blinker))).unwrap();
//! runtime.apply(Command::GoTo(1001)).unwrap();
//! while runtime.is_stepping() {
//!     runtime.poll();
//! }
//! assert_eq!(runtime.snapshot().pattern.bounds().unwrap().height(), 3);
//! ```

mod annotating;
mod applying;
mod background;
mod building;
mod command;
mod details;
mod editing;
mod event;
pub mod pool;
mod replacing;
mod runtime;
pub mod script;
mod server;
mod shares;
mod snapshot;
mod stacking;
mod stamp;
mod stepper;
mod stepping;
mod stride;
mod switching;
mod tabs;
pub mod work;

pub use command::{Command, Comparison, Edit, Replacement, TabCommand};
pub use event::{Event, Loss, Refusal};
pub use pool::Task;
pub use runtime::Runtime;
pub use server::Server;
pub use shares::Shares;
pub use snapshot::{Revision, Snapshot, Summary};
pub use stacking::Stacker;
pub use stamp::BoardStamp;
pub use stepper::{Goal, StepMode, Stepper};
pub use switching::MOST_TABS;
pub use tabs::{ParkedBoard, TabLabel};
