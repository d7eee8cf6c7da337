//! A paused, untouched game draws nothing. Whatever needs another frame says so here.

use std::time::Duration;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Awake>().add_systems(First, start_frame);
}

/// When the next frame is wanted, if no input comes first.
#[derive(Resource, Default)]
pub struct Awake {
    next: Option<Duration>,
    was_idle: bool,
}

impl Awake {
    /// Asks for another frame straight after this one.
    pub fn for_a_frame(&mut self) {
        self.after(Duration::ZERO);
    }

    /// Asks for a frame after `delay` at the latest. Ask again in any frame that comes sooner.
    pub fn after(&mut self, delay: Duration) {
        self.next = Some(self.next.map_or(delay, |next| next.min(delay)));
    }

    /// Asks for frames often enough to keep a progress bar moving.
    pub fn to_show_progress(&mut self) {
        self.after(Duration::from_millis(125));
    }

    pub fn next_frame(&self) -> Option<Duration> {
        self.next
    }

    /// Whether the game may have slept before this frame.
    pub fn was_idle(&self) -> bool {
        self.was_idle
    }
}

fn start_frame(mut awake: ResMut<Awake>) {
    awake.was_idle = awake.next.take() != Some(Duration::ZERO);
}
