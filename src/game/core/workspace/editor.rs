//! Sending commands to the runtime, and passing on what comes of them.

use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_engine::annotations::Markup;
use vivarium_engine::timeline::Journal;
use vivarium_engine::{Limit, Pattern, Scene};
use vivarium_library::challenge;
use vivarium_runtime::{Command, Edit, Event, MOST_TABS, Refusal, Replacement};
use vivarium_viewer::{Look, Transport, View};

use super::events::{BranchSwapped, CellsLost, ChallengeLeft, Replaced, SetAside, TabsChanged};
use super::resources::Workspace;
use crate::game::core::notices::Notices;

/// What a system needs to change the board. It tells the player why a change is refused.
#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    pub(in crate::game::core) workspace: ResMut<'w, Workspace>,
    view: Res<'w, View>,
    pub notices: Notices<'w>,
    /// What is queued here follows the events that the editor's changes trigger.
    pub commands: Commands<'w, 's>,
}

impl Editor<'_, '_> {
    /// Says whether `command` was carried out.
    pub fn apply(&mut self, command: Command) -> bool {
        let result = self.try_apply(command);
        self.notices.check(result) == Some(true)
    }

    /// Like `apply`, but leaves it to the caller to tell of a limit.
    pub fn try_apply(&mut self, command: Command) -> Result<bool, Limit> {
        let runtime = &mut self.workspace.0;
        let result = runtime
            .apply(Command::SetCamera(self.view.camera()))
            .and_then(|()| runtime.apply(command));
        self.pass_on_events();
        let id = match result {
            Ok(()) => return Ok(true),
            Err(Refusal::Limit(limit)) => return Err(limit),
            Err(Refusal::InChallenge) => "not-while-guarded",
            Err(Refusal::RewindFirst) => "challenge-rewind-first",
            Err(Refusal::Cells(challenge::Refusal::Outside)) => "challenge-outside",
            Err(Refusal::Cells(challenge::Refusal::Given)) => "challenge-given",
            Err(Refusal::Cells(challenge::Refusal::OverBudget)) => "challenge-over-budget",
            Err(Refusal::Cells(challenge::Refusal::PartsOnly)) => "challenge-parts-only",
            Err(Refusal::AnnotationsFull) => "guide-full",
            Err(Refusal::PartsFull) => "parts-full",
            Err(Refusal::TabsFull) => "tabs-full",
            Err(Refusal::OnlyOneTab) => "tabs-only-one",
        };
        self.notices.say(id, &[("count", &MOST_TABS.to_string())]);
        Ok(false)
    }

    /// Makes the edit that `plan` chooses for the board as it is now, as an undo step of its own.
    /// Says whether it was allowed.
    pub fn edit(&mut self, plan: impl FnOnce(&Pattern) -> Result<Edit, Limit>) -> bool {
        let edit = plan(&self.pattern());
        self.notices.check(edit).is_some_and(|edit| self.apply(Command::Edit(edit)))
    }

    /// Makes one part of an edit that has several. `branch` is where its earlier parts led.
    pub fn amend(&mut self, branch: &mut Option<u64>, edit: Edit) {
        self.apply_part(Command::Amend(edit, *branch), branch);
    }

    /// Changes the annotations or the tour. `branch` is as for `amend`. Says whether that was allowed.
    pub fn edit_markup(
        &mut self,
        branch: &mut Option<u64>,
        change: impl FnOnce(&mut Markup),
    ) -> bool {
        let mut markup = self.details().markup.clone();
        change(&mut markup);
        self.apply_part(Command::Annotate(markup, *branch), branch)
    }

    /// See [`Command::Open`].
    pub fn open(
        &mut self,
        scene: &Scene,
        journal: &Journal,
        source: Replacement,
    ) -> Result<(), Limit> {
        self.try_apply(Command::Open(Box::new(scene.clone()), journal.clone(), source)).map(drop)
    }

    fn apply_part(&mut self, command: Command, branch: &mut Option<u64>) -> bool {
        let before = self.branch();
        let is_done = self.apply(command);
        if self.branch() != before {
            *branch = Some(self.branch());
        }
        is_done
    }

    /// Turns the runtime's events into Bevy's, and into notices.
    pub(in crate::game::core) fn pass_on_events(&mut self) {
        let Self { workspace, notices, commands, .. } = self;
        for event in workspace.0.take_events() {
            match event {
                Event::Replaced { is_opened } => commands.trigger(Replaced { is_opened }),
                Event::ChallengeLeft => commands.trigger(ChallengeLeft),
                Event::Watch(camera, speed) => {
                    commands.trigger(Look::At(camera));
                    speed.inspect(|&speed| commands.trigger(Transport::SetSpeed(speed)));
                }
                Event::SetAside(board) => commands.trigger(SetAside(*board)),
                Event::TabSetAside => notices.say("tab-set-aside", &[]),
                Event::TabsChanged => commands.trigger(TabsChanged),
                Event::BranchSwapped(from) => commands.trigger(BranchSwapped { from }),
                Event::CellsLost(loss) => commands.trigger(CellsLost(loss)),
                Event::EngineGaveWay(limit) => notices.warn("engine-gave-way", &limit),
                Event::RunUnread(limit) => notices.fail("run-unread", &limit),
                Event::MemoryUnshared(limit) => notices.fail("refused", &limit),
                Event::Stopped(limit) => {
                    notices.fail("paused-at-limit", &limit);
                    commands.trigger(Transport::Pause);
                }
            }
        }
    }
}

impl Deref for Editor<'_, '_> {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}
