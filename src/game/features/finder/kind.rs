//! The kinds of question that the finder's page shows.

use bevy::prelude::*;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Spaceship,
    Oscillator,
    Parent,
    StillLife,
    Copies,
}

/// Opens the page at this question.
#[derive(Event, Clone)]
pub struct Ask(pub Kind);
