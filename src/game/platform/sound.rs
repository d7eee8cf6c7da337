//! Sound on its way to the device.

use bevy::prelude::*;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 22_050;

/// Samples to play over whatever else is sounding. With no device, nothing comes of it.
#[derive(Message, Clone)]
pub struct Sound(pub Vec<f32>);
