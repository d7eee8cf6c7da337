//! Running a Python script that was written for Golly, on the desktop.
//!
//! Only the command and the palette start one. No file that is opened, dropped or linked ever does.

mod card;
mod events;
mod prompts;
mod requests;
mod run;
mod starting;

use bevy::prelude::*;
pub use run::ScriptRun;
pub use starting::{Python, RunScript};

use crate::game::core::{AddCommands, Command, Group, Notices, Place, Workspace, icon};
use crate::game::platform::IS_WEB;

pub(super) fn plugin(app: &mut App) {
    let command = Command::new("run-script", icon::CODE, starting::ChooseScript)
        .at(Place::EditMenu, 60)
        .enabled_when(|world| !world.resource::<Workspace>().in_challenge());
    app.add_commands(Group::Files, 90, vec![command]);
    if IS_WEB {
        app.add_observer(|_: On<starting::ChooseScript>, mut notices: Notices| {
            notices.say("script-needs-desktop", &[]);
        });
    } else {
        app.add_plugins((run::plugin, starting::plugin, requests::plugin, prompts::plugin))
            .add_plugins((events::plugin, card::plugin));
    }
}
