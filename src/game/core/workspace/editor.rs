//! The few ways to change the board: edit its cells, or ask for a [`ChangeBoard`].

use std::ops::{Deref, DerefMut};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_engine::timeline::Timeline;
use vivarium_engine::{EngineKind, Limit, Options, Pattern, Rule, Scene};

use super::boards::{Mode, Workspace};
use super::details::Typed;
use crate::game::core::notices::Notices;
use crate::game::core::schedule::GameSystems;
use crate::game::core::settings::Settings;
use crate::game::core::transport::Transport;
use crate::game::core::view::View;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Mode>().init_resource::<Typed>().add_observer(change).add_systems(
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

/// Undo or redo has brought another branch of the timeline back.
#[derive(Event)]
pub struct BranchSwapped {
    /// The branch that was in use.
    pub from: u64,
}

/// The last undo step took away cells that the player did not point at.
#[derive(Event, Clone, Copy)]
pub enum CellsLost {
    Cleared,
    ToSoup,
    /// So many were beyond the new edges of the board.
    CutOff(u128),
    /// So many were in states that the new rule lacks.
    WithoutState(u128),
    /// Some were in states that the new rule lacks, and now have state 1.
    States,
    /// Some were a trail or marks that the new rule cannot keep.
    Marks,
    /// A restart dropped the edits that were made after the first generation.
    LaterEdits,
}

/// What a system needs to change the board. It tells the player why a change is refused.
#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    pub(super) workspace: ResMut<'w, Workspace>,
    pub(super) view: Res<'w, View>,
    typed: ResMut<'w, Typed>,
    pub notices: Notices<'w>,
    /// What is queued here follows the events that the editor's changes trigger.
    pub commands: Commands<'w, 's>,
}

impl Editor<'_, '_> {
    /// Makes the edit that `plan` chooses for the board as it is now, as an undo step of its own.
    /// Says whether it was allowed. If it leaves nothing of the run, the old board is set aside.
    pub fn edit(&mut self, plan: impl FnOnce(&Pattern) -> Result<Edit, Limit>) -> bool {
        self.catch_up();
        let is_at_start = self.workspace.generation() == self.workspace.first_generation();
        let old =
            if is_at_start && !self.has_edits_after_now() { self.unsaved_work() } else { None };
        let is_done = self.try_edit(false, plan);
        if let Some(old) = old.filter(|_| self.workspace.is_empty()) {
            self.set_aside(old);
        }
        is_done
    }

    /// Like `edit`, for one part of a change that has several. `branch` is where its earlier parts
    /// led. It joins their undo step, unless something else has changed the board since.
    pub fn edit_or_amend(
        &mut self,
        branch: &mut Option<u64>,
        plan: impl FnOnce(&Pattern) -> Result<Edit, Limit>,
    ) {
        let before = self.branch();
        self.try_edit(*branch == Some(before), plan);
        if self.branch() != before {
            *branch = Some(self.branch());
        }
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
        let (revision, generation) = (self.workspace.revision(), self.workspace.generation());
        // What is drawn after a pattern has died out is another pattern.
        let had_died = before.is_empty() && generation > self.workspace.first_generation();
        let write = if amend { Timeline::amend } else { Timeline::edit };
        let is_done = self.change_from_now(&|timeline| write(timeline, &after));
        if self.workspace.revision() != revision {
            self.outdate_details(had_died || (after.is_empty() && edit.add.is_empty()));
        }
        is_done
    }

    /// Calls off the change that led to `branch`, unless another has come since. Undo and redo are
    /// left as they were before it.
    pub fn retract(&mut self, branch: u64) {
        if self.branch() == branch {
            self.change(&Timeline::retract);
        }
    }

    /// Goes back to the board as the player last left it to run. No edit is dropped.
    pub fn reset(&mut self) {
        let timeline = self.workspace.timeline();
        let (start, now) = (*timeline.span().start(), timeline.generation());
        let last_edit = timeline.marks().take_while(|&mark| mark <= now).last();
        if timeline.marks().next().is_none() || !self.workspace.is_sandbox_shown() {
            return self.restart();
        }
        self.commands.trigger(Transport::GoTo(last_edit.unwrap_or(start)));
        if let Some(generation) = last_edit {
            let generation = self.notices.translations.number(generation);
            self.notices.say("reset-to-edit", &[("generation", &generation)]);
            self.notices.offer("restart", ChangeBoard::Restart);
        }
    }

    /// Goes back to the start of the run. A board with later edits is set aside.
    fn restart(&mut self) {
        self.notices.withdraw("reset-to-edit");
        let has_later_edits = self.workspace.timeline().marks().next().is_some();
        let old = if has_later_edits { self.unsaved_work() } else { None };
        if self.attempt(&Timeline::reset)
            && let Some(old) = old
        {
            self.set_aside(old);
            self.commands.trigger(CellsLost::LaterEdits);
        }
    }

    /// Waits for a board that is stepping, so that what is read next is what an edit would find.
    pub fn catch_up(&mut self) {
        self.workspace.timeline();
    }

    /// See [`Timeline::branch`]. It waits for a board that is stepping.
    pub fn branch(&mut self) -> u64 {
        self.workspace.timeline().branch()
    }

    /// See [`Timeline::oldest_branch`].
    pub fn oldest_branch(&mut self) -> u64 {
        self.workspace.timeline().oldest_branch()
    }

    /// Drops the details that the last undo step has made untrue, as part of that step.
    pub fn outdate_details(&mut self, is_pattern_gone: bool) {
        if self.workspace.is_sandbox_shown()
            && let Some(details) = self.typed.still_true(self.workspace.details(), is_pattern_gone)
        {
            self.workspace.timeline().amend_details(details);
        }
    }

    fn swap_branch(&mut self, swap: Change) {
        let from = self.branch();
        self.change(swap);
        if self.branch() != from {
            self.commands.trigger(BranchSwapped { from });
        }
    }

    fn set_rule(&mut self, rule: &Rule) {
        let (branch, population) = (self.branch(), self.workspace.population());
        let is_reshaped = rule.grid() != self.workspace.rule().grid();
        let loses_only_marks = !is_reshaped && self.workspace.rule().without_marks() == *rule;
        let had_marks = self.workspace.rule().has_marks();
        let highest = self.workspace.pattern().highest_state();
        self.change_from_now(&|timeline| timeline.set_rule(rule));
        if self.branch() != branch {
            let left = self.workspace.population();
            self.outdate_details(left == 0 && population > 0);
            if loses_only_marks {
                return;
            }
            if left < population {
                let loss = if is_reshaped { CellsLost::CutOff } else { CellsLost::WithoutState };
                self.commands.trigger(loss(population - left));
            } else if self.workspace.pattern().highest_state() < highest {
                self.commands.trigger(if had_marks { CellsLost::Marks } else { CellsLost::States });
            }
        }
    }

    fn has_edits_after_now(&mut self) -> bool {
        let timeline = self.workspace.timeline();
        timeline.marks().any(|mark| mark > timeline.generation())
    }

    /// Like `change`, for one that drops the recorded future. If that has edits, it is set aside.
    fn change_from_now(&mut self, change: Change) -> bool {
        let old = if self.has_edits_after_now() { self.unsaved_work() } else { None };
        let is_done = self.change(change);
        if let Some(old) = old.filter(|_| !self.has_edits_after_now()) {
            self.set_aside(old);
        }
        is_done
    }

    /// Changes the board on show, and says whether that worked.
    pub(super) fn change(&mut self, change: Change) -> bool {
        let is_done = self.attempt(change);
        self.workspace.is_unsaved |= is_done && self.workspace.is_sandbox_shown();
        is_done
    }

    /// An engine that was picked by hand gives way if the change is beyond it.
    fn attempt(&mut self, change: Change) -> bool {
        let mut result = change(self.workspace.timeline());
        if let Err(limit @ (Limit::UnsupportedRule { .. } | Limit::Oversized { .. })) = &result
            && self.workspace.use_automatic_engine()
        {
            self.notices.warn("engine-gave-way", limit);
            result = change(self.workspace.timeline());
        }
        self.notices.check(result).is_some()
    }
}

type Change<'a> = &'a dyn Fn(&mut Timeline) -> Result<(), Limit>;

impl Workspace {
    /// Says whether the automatic engine took over from one that was picked by hand.
    pub(in crate::game::core) fn use_automatic_engine(&mut self) -> bool {
        let timeline = self.timeline();
        let options = timeline.simulation().options().clone();
        options.engine != EngineKind::Auto
            && timeline.set_options(Options { engine: EngineKind::Auto, ..options }).is_ok()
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
        ChangeBoard::Undo => editor.swap_branch(&Timeline::undo),
        ChangeBoard::Redo => editor.swap_branch(&Timeline::redo),
        ChangeBoard::Reset => editor.reset(),
        ChangeBoard::Restart => editor.restart(),
        // `replacing` answers these.
        ChangeBoard::Open(_) | ChangeBoard::Import(_) => {}
        ChangeBoard::SetRule(_) if *mode == Mode::Challenge => {
            editor.notices.say("not-while-guarded", &[])
        }
        ChangeBoard::SetRule(rule) => editor.set_rule(rule),
        &ChangeBoard::SetEngine(engine) => {
            let timeline = editor.timeline();
            let result =
                timeline.set_options(Options { engine, ..timeline.simulation().options().clone() });
            editor.notices.check(result);
        }
        ChangeBoard::Describe(fields) => {
            editor.typed.note(editor.workspace.details(), fields);
            editor.change(&|timeline| {
                let details = timeline.details_mut();
                [details.name, details.author, details.description] = fields.clone();
                Ok(())
            });
        }
    }
}

fn apply_memory_limit(settings: Res<Settings>, mut editor: Editor) {
    if std::mem::replace(&mut editor.memory_mib, settings.memory_mib) != settings.memory_mib {
        editor.share_memory_or_say();
    }
}
