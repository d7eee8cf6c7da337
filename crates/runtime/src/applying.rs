//! Carrying out a command.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Options};

use crate::command::Command;
use crate::event::Refusal;
use crate::runtime::Runtime;
use crate::stepper::Goal;

impl Runtime {
    /// Carries out `command` at once. Background stepping that it outdates is dropped.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let before = self.revision();
        let result = self.carry_out(command);
        // A board that has an engine again was given another rule or other options.
        if self.revision() != before || !self.timeline.simulation().is_frozen() {
            self.drop_background_work();
        }
        result
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Edit(edit) => self.edit(&edit)?,
            Command::Amend(edit, branch) => self.amend(&edit, branch == Some(self.branch()))?,
            Command::Build(edit, parts) => self.build(&edit, parts)?,
            Command::Annotate(markup, branch) => self.annotate(markup, branch)?,
            Command::AmendAnnotations(markup, from) => self.amend_annotations(markup, from)?,
            Command::OutdateDetails { is_pattern_gone } => self.outdate_details(is_pattern_gone),
            Command::Retract(branch) if branch == self.branch() => {
                self.change(&Timeline::retract)?
            }
            Command::Retract(_) => {}
            Command::Undo => self.swap_branch(&Timeline::undo)?,
            Command::Redo => self.swap_branch(&Timeline::redo)?,
            Command::Restart => self.restart()?,
            Command::GoTo(generation) => {
                self.step(Goal::seek(generation), Budget::until(&|| true));
            }
            Command::SetRule(rule) => self.set_rule(&rule)?,
            Command::SetEngine(engine) => {
                self.timeline.set_options(Options { engine, ..self.options().clone() })?
            }
            Command::SetMemory(mib) => {
                if std::mem::replace(&mut self.memory_mib, mib) != mib {
                    self.share_memory()?;
                }
            }
            Command::WatchWork(on) => {
                self.drop_background_work();
                self.timeline.watch_work(on);
            }
            Command::SetCamera(camera) => self.camera = Some(camera),
            Command::SetSpeed(speed) => self.speed = Some(speed),
            Command::Describe(fields) => self.describe(fields),
            Command::Open(scene, journal, source) => self.open(&scene, &journal, source)?,
            Command::Rewrite(scene, since) => self.rewrite(&scene, since)?,
            Command::EnterChallenge(scene, challenge) => self.enter_challenge(&scene, challenge)?,
            Command::LeaveChallenge => self.show_sandbox(true),
            Command::Saved(name, revision) => self.mark_saved(name, revision),
            Command::Renamed(from, to) => self.mark_renamed(&from, &to),
            Command::Deleted(name) => self.mark_deleted(&name),
            Command::Tabs(command) => self.change_tabs(command)?,
            Command::RestoreShownTab(number) => self.tabs.shown = number,
            Command::RestoreTab(number, board) => self.restore_tab(number, &board)?,
        }
        Ok(())
    }
}
