//! Bringing the board to rest before a search reads it.

use bevy::prelude::*;

use crate::game::core::{Action, Transport};

/// Pauses the board, and says whether it is at rest. If the background may still move it, `request` is
/// sent again in the next frame.
pub fn pause(is_stepping: bool, commands: &mut Commands, request: impl Into<Action>) -> bool {
    commands.trigger(Transport::Pause);
    if is_stepping {
        commands.write_message(request.into());
    }
    !is_stepping
}
