//! The changes that a key or a button can ask for.

use bevy::prelude::*;
use vivarium_engine::{EngineKind, Rule, Scene};
use vivarium_runtime::{Command, Replacement, TabCommand};
use vivarium_viewer::Transport;

use super::editor::Editor;
use crate::game::core::schedule::GameSystems;
use crate::game::core::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change).add_systems(
        Update,
        apply_memory_limit.run_if(resource_changed::<Settings>).in_set(GameSystems::Work),
    );
}

#[derive(Event, Clone, Debug)]
pub enum ChangeBoard {
    Undo,
    Redo,
    /// Goes back to the last edit, or else to the start of the run.
    Reset,
    /// Goes back to the start of the run, and drops the later edits.
    Restart,
    /// Replaces the board and pauses.
    Open(Box<Scene>),
    /// The same, for a board from outside the game.
    Import(Box<Scene>),
    SetRule(Rule),
    SetEngine(EngineKind),
    /// The name, author and description.
    Describe([String; 3]),
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct ChangeTabs(pub TabCommand);

fn change(change: On<ChangeBoard>, mut editor: Editor) {
    let is_edited_later = editor.timeline().marks().next().is_some() && !editor.in_challenge();
    let command = match change.event().clone() {
        ChangeBoard::Undo => Command::Undo,
        ChangeBoard::Redo => Command::Redo,
        ChangeBoard::Reset if is_edited_later => return go_to_last_edit(&mut editor),
        ChangeBoard::Reset | ChangeBoard::Restart => {
            editor.notices.withdraw("reset-to-edit");
            Command::Restart
        }
        // A puzzle is played on a board of its own, by the feature that judges it.
        ChangeBoard::Open(scene) | ChangeBoard::Import(scene) if scene.puzzle.is_some() => return,
        ChangeBoard::Open(scene) => Command::Open(scene, default(), Replacement::Opened),
        ChangeBoard::Import(scene) => Command::Open(scene, default(), Replacement::Imported),
        ChangeBoard::SetRule(rule) => Command::SetRule(rule),
        ChangeBoard::SetEngine(engine) => Command::SetEngine(engine),
        ChangeBoard::Describe(fields) => Command::Describe(fields),
    };
    editor.apply(command);
}

/// Goes back to the board as the player last left it to run. No edit is dropped.
fn go_to_last_edit(editor: &mut Editor) {
    let last_edit = editor.timeline().marks().take_while(|&at| at <= editor.generation()).last();
    let start = editor.first_generation();
    editor.commands.trigger(Transport::GoTo(last_edit.unwrap_or(start)));
    if let Some(generation) = last_edit {
        let generation = editor.notices.translations.number(generation);
        editor.notices.say("reset-to-edit", &[("generation", &generation)]);
        editor.notices.offer("restart", ChangeBoard::Restart);
    }
}

fn apply_memory_limit(settings: Res<Settings>, mut editor: Editor) {
    editor.apply(Command::SetMemory(settings.memory_mib));
}
