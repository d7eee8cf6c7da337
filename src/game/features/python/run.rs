//! The script that is running or has just ended, and keeping the board to it while it runs.

use std::path::PathBuf;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use vivarium_runtime::script::{Ending, Output, Process, Prompt, Reply};
use vivarium_runtime::{Revision, Runtime};

use crate::game::core::{
    AddEscape, Awake, GameSystems, Notices, Playback, Replaced, Tool, ToolKind, Tools,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScriptRun>()
        .add_observer(|_: On<StopScript>, mut run: ResMut<ScriptRun>| run.stop())
        .add_observer(|_: On<Replaced>, mut run: ResMut<ScriptRun>| run.dismiss())
        .on_escape(|world| world.resource::<ScriptRun>().has_report(), Dismiss)
        .add_observer(|_: On<Dismiss>, mut run: ResMut<ScriptRun>| run.dismiss())
        .add_systems(Update, hold_board.after(GameSystems::Act).before(GameSystems::Step));
}

/// It has the pointer, so that no stroke changes the board under a script.
const WATCH: Tool = Tool { id: "run-script", kind: ToolKind::Pans };
/// The same, for a script that has asked for clicks.
pub(super) const CLICK: Tool = Tool { kind: ToolKind::Points, ..WATCH };

#[derive(Event, Clone)]
pub(super) struct StopScript;

/// Closes the report on a script that has ended.
#[derive(Event, Clone)]
pub(super) struct Dismiss;

#[derive(Resource, Default)]
pub struct ScriptRun {
    pub(super) path: PathBuf,
    /// The script's last `show`.
    pub(super) status: String,
    pub(super) output: Output,
    pub(super) running: Option<Running>,
    /// Set for as long as there is something to report.
    pub(super) ending: Option<Ending>,
}

pub(super) struct Running {
    pub process: SyncCell<Process>,
    /// The boards as the script last left them. It is `None` once the player has changed them.
    pub boards: Option<Boards>,
    /// The question that it is waiting on.
    pub prompt: Option<Prompt>,
    /// Whether it has asked for clicks and keys.
    pub is_listening: bool,
}

/// What tells whether the boards have been changed.
#[derive(PartialEq)]
pub(super) struct Boards {
    revision: Revision,
    branch: u64,
    tabs: Vec<u64>,
}

impl Boards {
    pub fn of(runtime: &Runtime) -> Self {
        let tabs = runtime.tabs().iter().map(|tab| tab.number).collect();
        Self { revision: runtime.revision(), branch: runtime.branch(), tabs }
    }
}

impl Running {
    pub fn reply(&mut self, reply: Reply) {
        self.process.get().reply(reply);
    }
}

impl ScriptRun {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn has_report(&self) -> bool {
        self.ending.is_some()
    }

    /// The script's file, without its folder.
    pub(super) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn stop(&mut self) {
        if let Some(running) = &mut self.running {
            running.process.get().stop();
            running.is_listening = false;
        }
    }

    fn dismiss(&mut self) {
        self.ending = None;
    }
}

fn hold_board(
    run: Res<ScriptRun>,
    (mut playback, mut tools): (ResMut<Playback>, ResMut<Tools>),
    (mut notices, mut awake): (Notices, ResMut<Awake>),
) {
    let wanted = run.running.as_ref().map(|it| if it.is_listening { CLICK } else { WATCH });
    if tools.temporary != wanted && tools.temporary.is_none_or(|tool| tool.id == WATCH.id) {
        tools.temporary = wanted;
    }
    if run.is_running() {
        awake.to_show_progress();
        if playback.is_moving() {
            playback.pause();
            notices.say("script-has-board", &[]);
        }
    }
}
