//! An engine that steps without pause in the background. It has a copy of the run, reports whole
//! generations, and ends when it arrives or is asked to.

mod protocol;
mod remote;
mod run;
mod serving;
mod thread;

pub use protocol::STEPPING;
pub use remote::{RemoteRun, SteppingWorker};
pub use run::{BackgroundRun, LARGE_ENGINE_BYTES};
pub use serving::SteppingServer;
pub use thread::ThreadRun;
