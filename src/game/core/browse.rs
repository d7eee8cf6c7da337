//! Showing a web page.

use bevy::prelude::*;

use crate::game::platform::Outgoing;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|page: On<Browse>, mut outgoing: MessageWriter<Outgoing>| {
        outgoing.write(Outgoing::Browse(page.0.clone()));
    });
}

/// Shows the page at this address in the player's browser.
#[derive(Event, Clone)]
pub struct Browse(pub String);

/// Shows the manual, which is part of the site, in the player's browser.
#[derive(Event, Clone)]
pub struct OpenManual;
