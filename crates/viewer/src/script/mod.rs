//! Playing a scene as its script says: starting, stopping, looping, and moving the camera.

mod director;
mod moment;
mod waypoints;

pub use director::Director;
pub use moment::Moment;
