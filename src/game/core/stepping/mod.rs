//! Moving time on. A fixed timestep sets the speed, and what does not fit in a frame goes on in the
//! background.

mod batch;
mod driver;
mod meter;
mod playback;

use bevy::prelude::*;

pub use playback::{Journey, Playback, SPEEDS};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>().add_plugins(driver::plugin);
}
