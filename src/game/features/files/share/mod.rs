//! The Share dialog: a link, embed code, a picture, a film, a file or a post, each shown before it goes.

mod choices;
mod dialog;
mod forum;
mod offer;
mod pictures;
mod preparing;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dialog::plugin, preparing::plugin, pictures::plugin));
}
