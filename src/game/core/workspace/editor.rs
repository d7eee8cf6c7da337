//! The few ways to change the board: edit its cells, or ask for a [`ChangeBoard`].

use std::ops::{Deref, DerefMut};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::boards::{Mode, Workspace};
use crate::game::core::notices::Notices;
use crate::game::core::schedule::GameSystems;
use crate::game::core::settings::Settings;
use crate::game::core::view::View;
use crate::life::timeline::Timeline;
use crate::life::{EngineKind, Limit, Options, Pattern, Rule, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Mode>().add_observer(change).add_systems(
        Update,
        apply_memory_limit.run_if(resource_changed::<Settings>).in_set(GameSystems::Work),
    );
}

/// The cells that change. Those in both patterns end up alive.
#[derive(Default)]
pub struct Edit {
    pub remove: Pattern,
    pub add: Pattern,
}

impl Edit {
    pub fn adding(add: Pattern) -> Self {
        Self { add, ..default() }
    }

    pub fn removing(remove: Pattern) -> Self {
        Self { remove, ..default() }
    }
}

#[derive(Event, Clone, Debug)]
pub enum ChangeBoard {
    Undo,
    Redo,
    Reset,
    /// Replaces the board and pauses.
    Open(Box<Scene>),
    /// The same, for a board from outside the game.
    Import(Box<Scene>),
    SetRule(Rule),
    SetEngine(EngineKind),
    /// The name, author and description.
    Describe([String; 3]),
}

/// What a system needs to change the board. It tells the player why a change is refused.
#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    pub(super) workspace: ResMut<'w, Workspace>,
    pub(super) view: Res<'w, View>,
    pub notices: Notices<'w>,
    /// What is queued here follows the events that the editor's changes trigger.
    pub commands: Commands<'w, 's>,
}

impl Editor<'_, '_> {
    /// Makes the edit that `plan` chooses for the board as it is now, as an undo step of its own.
    /// Says whether it was allowed.
    pub fn edit(&mut self, plan: impl FnOnce(&Pattern) -> Result<Edit, Limit>) -> bool {
        self.try_edit(false, plan)
    }

    /// Like `edit`, but with `amend` it joins the last undo step. Says whether any cell changed.
    pub fn edit_or_amend(
        &mut self,
        amend: bool,
        plan: impl FnOnce(&Pattern) -> Result<Edit, Limit>,
    ) -> bool {
        let before = self.workspace.timeline().revision();
        self.try_edit(amend, plan);
        self.workspace.timeline().revision() != before
    }

    fn try_edit(
        &mut self,
        amend: bool,
        plan: impl FnOnce(&Pattern) -> Result<Edit, Limit>,
    ) -> bool {
        let before = self.workspace.timeline().pattern();
        let Some(edit) = self.notices.check(plan(&before)) else { return false };
        let mut after = before.difference(&edit.remove).union(&edit.add);
        if let Some(guard) = self.workspace.guard() {
            match guard(self.workspace.generation(), &before, &after) {
                Ok(allowed) => after = allowed,
                Err(reason) => {
                    self.notices.say(reason, &[]);
                    return false;
                }
            }
        }
        self.change(|timeline| if amend { timeline.amend(&after) } else { timeline.edit(&after) })
    }

    /// Takes back the last undo step, and lets the board run on.
    pub fn undo(&mut self) {
        self.change(Timeline::undo);
    }

    /// Goes back to the start of the run.
    pub fn reset(&mut self) {
        self.notices.check(self.workspace.timeline().reset());
    }

    /// Changes the board on show, and says whether that worked.
    fn change(&mut self, change: impl FnOnce(&mut Timeline) -> Result<(), Limit>) -> bool {
        let is_done = self.notices.check(change(self.workspace.timeline())).is_some();
        self.workspace.is_unsaved |= is_done && self.workspace.guard().is_none();
        is_done
    }
}

impl Deref for Editor<'_, '_> {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl DerefMut for Editor<'_, '_> {
    fn deref_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }
}

fn change(change: On<ChangeBoard>, mut editor: Editor, mode: Res<State<Mode>>) {
    match &*change {
        ChangeBoard::Undo => editor.undo(),
        ChangeBoard::Redo => _ = editor.change(Timeline::redo),
        ChangeBoard::Reset => editor.reset(),
        // `replacing` answers these.
        ChangeBoard::Open(_) | ChangeBoard::Import(_) => {}
        ChangeBoard::SetRule(_) if *mode == Mode::Challenge => {
            editor.notices.say("not-while-guarded", &[])
        }
        ChangeBoard::SetRule(rule) => _ = editor.change(|timeline| timeline.set_rule(rule)),
        &ChangeBoard::SetEngine(engine) => {
            let timeline = editor.timeline();
            let result =
                timeline.set_options(Options { engine, ..timeline.simulation().options().clone() });
            editor.notices.check(result);
        }
        ChangeBoard::Describe(fields) => {
            editor.change(|timeline| {
                let details = timeline.details_mut();
                [details.name, details.author, details.description] = fields.clone();
                Ok(())
            });
        }
    }
}

fn apply_memory_limit(settings: Res<Settings>, mut editor: Editor) {
    if editor.side_options().memory_mib != settings.memory_mib {
        let sandbox = editor.sandbox();
        let options = sandbox.simulation().options().clone();
        let result = sandbox.set_options(Options { memory_mib: settings.memory_mib, ..options });
        editor.notices.check(result);
    }
}
