//! Requests to move time.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Event))]
pub enum Transport {
    PlayPause,
    Play,
    /// Plays as far as the hold and waits there, at this speed if one is given.
    PlayTo(Hold, Option<f64>),
    Pause,
    Step,
    StepBack,
    Faster,
    Slower,
    /// Steps a second.
    SetSpeed(f64),
    /// The generations in a step.
    SetStepSize(u128),
    GoTo(u128),
    /// Like `GoTo`, but a board that is playing plays on from there.
    CatchUp(u128),
}

impl Transport {
    pub fn is_step(self) -> bool {
        matches!(self, Self::Step | Self::StepBack)
    }
}

/// A generation at which play waits, until a pause or until its owner moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    /// The name of the feature that asked for it.
    pub owner: &'static str,
    pub generation: u128,
}
