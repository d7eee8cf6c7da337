//! Changing the cells, the rule and the details of the board on show.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{EngineKind, Limit, Options, Rule, Scene};

use crate::command::Edit;
use crate::event::{Event, Loss, Refusal};
use crate::runtime::Runtime;

type Change<'a> = &'a dyn Fn(&mut Timeline) -> Result<(), Limit>;

impl Runtime {
    pub(crate) fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        let is_whole_run = self.generation() == self.first_generation() && !self.has_later_edits();
        let old = self.unsaved_work(is_whole_run);
        self.amend(edit, false)?;
        self.set_aside(old.filter(|_| self.is_empty()));
        Ok(())
    }

    pub(crate) fn amend(&mut self, edit: &Edit, joins: bool) -> Result<(), Refusal> {
        let (before, revision, generation) = (self.pattern(), self.revision(), self.generation());
        let mut after = before.difference(&edit.remove).union(&edit.add);
        if let Some((challenge, _)) = &self.challenge {
            if generation > 0 {
                return Err(Refusal::RewindFirst);
            }
            after = challenge.vet(&before, &after).map_err(Refusal::Cells)?;
        }
        // What is drawn after a pattern has died out is another pattern.
        let had_died = before.is_empty() && generation > self.first_generation();
        let write = if joins { Timeline::amend } else { Timeline::edit };
        self.change_from_now(&|timeline| write(timeline, &after))?;
        if self.revision() != revision {
            self.dissolve_parts(&before, &after);
            self.outdate_details(had_died || (after.is_empty() && edit.add.is_empty()));
        }
        Ok(())
    }

    /// A change to the cells alone is an edit, which keeps the run's past. Any other starts a run.
    pub(crate) fn rewrite(&mut self, scene: &Scene, since: u64) -> Result<(), Refusal> {
        self.require_sandbox()?;
        let (joins, now) = (self.branch() != since, self.scene());
        let old = self.unsaved_work(!joins);
        let is_edit = (scene.generation, &scene.rule, &scene.name, &scene.markup.annotations)
            == (now.generation, &now.rule, &now.name, &now.markup.annotations);
        if is_edit {
            let write = if joins { Timeline::amend } else { Timeline::edit };
            self.change(&|timeline| write(timeline, &scene.pattern))?;
            self.dissolve_parts(&now.pattern, &scene.pattern);
        } else {
            let write = if joins { Timeline::amend_run } else { Timeline::load };
            self.change(&|timeline| write(timeline, scene))?;
        }
        if self.branch() != since {
            self.outdate_details(false);
            self.set_aside(old);
        }
        Ok(())
    }

    pub(crate) fn restart(&mut self) -> Result<(), Limit> {
        let old = self.unsaved_work(self.timeline.marks().next().is_some());
        self.attempt(&Timeline::reset)?;
        if old.is_some() {
            self.set_aside(old);
            self.events.push(Event::CellsLost(Loss::LaterEdits));
        }
        Ok(())
    }

    pub(crate) fn describe(&mut self, fields: [String; 3]) {
        self.typed.note(self.timeline.details(), &fields);
        let details = self.timeline.details_mut();
        [details.name, details.author, details.description] = fields;
        self.is_unsaved |= !self.in_challenge();
    }

    pub(crate) fn outdate_details(&mut self, is_pattern_gone: bool) {
        if !self.in_challenge()
            && let Some(details) = self.typed.still_true(self.details(), is_pattern_gone)
        {
            self.timeline.amend_details(details);
        }
    }

    pub(crate) fn swap_branch(&mut self, swap: Change) -> Result<(), Limit> {
        let from = self.branch();
        self.change(swap)?;
        if self.branch() != from {
            self.events.push(Event::BranchSwapped(from));
        }
        Ok(())
    }

    pub(crate) fn set_rule(&mut self, rule: &Rule) -> Result<(), Refusal> {
        self.require_sandbox()?;
        let (branch, population, old) = (self.branch(), self.population(), self.rule().clone());
        let highest = self.pattern().highest_state();
        self.change_from_now(&|timeline| timeline.set_rule(rule))?;
        if self.branch() == branch {
            return Ok(());
        }
        let left = self.population();
        self.outdate_details(left == 0 && population > 0);
        let loss = match population.saturating_sub(left) {
            _ if old.without_marks() == *rule => return Ok(()),
            0 if self.pattern().highest_state() >= highest => return Ok(()),
            0 if old.has_marks() => Loss::Marks,
            0 => Loss::States,
            lost if rule.grid() != old.grid() => Loss::CutOff(lost),
            lost => Loss::WithoutState(lost),
        };
        self.events.push(Event::CellsLost(loss));
        Ok(())
    }

    fn has_later_edits(&self) -> bool {
        self.timeline.marks().any(|mark| mark > self.generation())
    }

    /// Like `change`, for one that drops the recorded future. If that has edits, it is set aside.
    fn change_from_now(&mut self, change: Change) -> Result<(), Limit> {
        let old = self.unsaved_work(self.has_later_edits());
        self.change(change)?;
        self.set_aside(old.filter(|_| !self.has_later_edits()));
        Ok(())
    }

    pub(crate) fn change(&mut self, change: Change) -> Result<(), Limit> {
        self.attempt(change)?;
        self.is_unsaved |= !self.in_challenge();
        Ok(())
    }

    fn attempt(&mut self, change: Change) -> Result<(), Limit> {
        match change(&mut self.timeline) {
            Err(limit) if self.give_way(&limit) => change(&mut self.timeline),
            result => result,
        }
    }

    /// Lets the automatic engine take over, if `limit` is that of one that was picked by hand.
    pub(crate) fn give_way(&mut self, limit: &Limit) -> bool {
        let automatic = Options { engine: EngineKind::Auto, ..self.options().clone() };
        let gives_way = matches!(limit, Limit::UnsupportedRule { .. } | Limit::Oversized { .. })
            && *self.options() != automatic
            && self.timeline.set_options(automatic).is_ok();
        self.events.extend(gives_way.then(|| Event::EngineGaveWay(limit.clone())));
        gives_way
    }
}
