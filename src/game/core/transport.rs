//! Requests to move time, which any feature may make and the stepping driver carries out.

use bevy::prelude::*;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    PlayPause,
    Play,
    Pause,
    Step,
    StepBack,
    Faster,
    Slower,
    /// Generations a second.
    SetSpeed(f64),
    GoTo(u128),
}
