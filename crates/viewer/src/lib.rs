//! What the game and the web player share in showing a board: playback, the camera, scripts, tours
//! and translations.
//!
//! Nothing here reads a clock, steps a board or draws. The parts ask things of each other through
//! [`Controls`]. With the feature `bevy`, they are resources and the requests are events.

#![allow(missing_docs, reason = "it serves only Vivarium's own programs")]

mod batch;
mod controls;
mod handover;
mod look;
mod meter;
mod motion;
mod playback;
mod script;
mod spread;
mod tour;
mod translations;
mod transport;
mod view;

pub use controls::Controls;
pub use handover::Handover;
pub use look::{Follow, Following, Look};
pub use motion::{LEGIBLE, Motion};
pub use playback::{CALM_INTERVAL, Journey, Playback, SPEEDS};
pub use script::{Director, Moment};
pub use spread::Spread;
pub use tour::{Touring, Visit};
pub use translations::{Language, Translations, shortened};
pub use transport::{Hold, Transport};
pub use view::View;
