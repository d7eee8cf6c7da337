//! The changes that can be undone. Each moves the simulation first, which is the part that can
//! fail, and only then rewrites history.

use std::mem::{replace, take};

use super::details::Details;
use super::run::{Edit, Keyframe, Run};
use super::state::Timeline;
use super::undo::{Stack, Step};
use crate::annotations::Markup;
use crate::{Limit, Pattern, Rule, Scene};

impl Timeline {
    /// Replaces the whole board at this generation, and drops the recorded future. If no cell
    /// differs, nothing happens.
    pub fn edit(&mut self, board: &Pattern) -> Result<(), Limit> {
        self.joinable = false;
        self.amend(board)
    }

    /// Like `edit`, but part of the last change, even if generations have passed since. After an
    /// undo, a redo or an edit that did nothing, it starts a step of its own.
    pub fn amend(&mut self, board: &Pattern) -> Result<(), Limit> {
        self.change(board, &self.simulation.rule().clone())
    }

    /// Changes the rule from this generation on. Cells outside its grid are dropped.
    pub fn set_rule(&mut self, rule: &Rule) -> Result<(), Limit> {
        self.joinable = false;
        let board = self.pattern();
        self.change(&self.simulation.rule().convert(&board, rule), rule)
    }

    /// Starts a new run from `scene`.
    pub fn load(&mut self, scene: &Scene) -> Result<(), Limit> {
        self.joinable = false;
        self.amend_run(scene)
    }

    /// Like `load`, but part of the last change, where `amend` would be.
    pub fn amend_run(&mut self, scene: &Scene) -> Result<(), Limit> {
        let pattern = scene.rule.fit(&scene.pattern);
        let origin = Keyframe::new(scene.generation, pattern, scene.rule.clone());
        self.afford(origin.bytes)?;
        let board = Keyframe::of(&self.simulation);
        self.simulation.load(&origin.pattern, &origin.rule, origin.generation)?;
        self.effort = 0;
        if self.joinable {
            self.join(None);
        } else {
            let step = self.fork(None, board);
            self.begin_branch(step);
        }
        self.run = Run::new(origin);
        self.amend_details(Details::of(scene));
        self.simulation.set_pastes(&scene.script.pastes);
        self.finish_change();
        Ok(())
    }

    /// Replaces the annotations and the tour, and leaves the run as it is. With `joins`, it is part
    /// of the last change, if that was one of these too.
    pub fn set_markup(&mut self, markup: Markup, joins: bool) {
        if markup == self.details.markup {
            return;
        }
        let old = replace(&mut self.details_mut().markup, markup);
        if !(joins && self.is_redo_closed && self.undo.last().is_some_and(|it| it.markup.is_some()))
        {
            let board = Keyframe::of(&self.simulation);
            // A fork at the far end cuts nothing off the run.
            let step = self.fork(Some(self.run.furthest), board);
            self.begin_branch(Step { markup: Some(old), ..step });
            self.trim();
        }
        self.joinable = false;
    }

    /// Goes back to the run's start, with the edits made there, and drops all that came later.
    pub fn reset(&mut self) -> Result<(), Limit> {
        let start = self.run.origin.generation;
        self.joinable = false;
        if self.run.furthest > start {
            let board = self.jump(&self.run.origin.clone())?;
            let step = self.fork(Some(start), board);
            self.begin_branch(step);
            self.finish_change();
        }
        Ok(())
    }

    /// Whether there is a change to undo.
    pub fn can_undo(&self) -> bool {
        self.undo.last().is_some()
    }

    /// Whether there is an undo to take back.
    pub fn can_redo(&self) -> bool {
        !self.is_redo_closed && self.redo.last().is_some()
    }

    /// Returns to the board, rule, generation and history just before the last change, if any.
    pub fn undo(&mut self) -> Result<(), Limit> {
        if let Some(left) = self.swap_branch(|timeline| &mut timeline.undo)? {
            self.drop_closed_redo();
            self.redo.push(left);
            self.trim();
        }
        Ok(())
    }

    /// Returns to how things stood just before the last undo, if no change was made since.
    pub fn redo(&mut self) -> Result<(), Limit> {
        if self.can_redo()
            && let Some(left) = self.swap_branch(|timeline| &mut timeline.redo)?
        {
            self.undo.push(left);
            self.trim();
        }
        Ok(())
    }

    /// Takes back the last change as if it had never been made: it cannot be redone, and what could
    /// be redone before it can be again. After an undo or a redo, nothing happens.
    pub fn retract(&mut self) -> Result<(), Limit> {
        if self.is_redo_closed {
            self.swap_branch(|timeline| &mut timeline.undo)?;
            self.is_redo_closed = false;
            self.trim();
        }
        Ok(())
    }

    /// Replaces the details as part of the last change, so that undoing it brings them back.
    pub fn amend_details(&mut self, details: Details) {
        let old = replace(&mut self.details, details.into());
        if let Some(step) = self.undo.last_mut() {
            step.details.get_or_insert(old);
        }
    }

    fn change(&mut self, board: &Pattern, rule: &Rule) -> Result<(), Limit> {
        let (generation, old_rule) = (self.generation(), self.simulation.rule().clone());
        let (old, new) = (self.pattern(), rule.fit(board));
        let mut flipped = old.symmetric_difference(&new);
        if flipped.is_empty() && *rule == old_rule {
            return Ok(());
        }
        if let Some(edit) = self.run.edit_from(generation).filter(|e| e.generation == generation) {
            flipped = flipped.symmetric_difference(&edit.flipped);
        }
        let at_start = generation == self.run.origin.generation;
        let (kept, rule) = (if at_start { new.clone() } else { flipped }, rule.clone());
        let kept = Keyframe::new(generation, kept, rule);
        let needed =
            if at_start { 0 } else { self.run.origin.bytes + self.run.record.edit_bytes() };
        self.afford(needed + kept.bytes)?;
        self.put(&new, &kept.rule)?;

        let fork = if at_start { None } else { Some(generation - 1) };
        if self.joinable {
            self.join(fork);
        } else {
            let step = self.fork(fork, Keyframe::new(generation, old, old_rule));
            self.begin_branch(step);
        }
        if at_start {
            self.run = Run::new(kept);
        } else {
            let Keyframe { pattern: flipped, rule, bytes, .. } = kept;
            self.run.record.edits.push(Edit { generation, flipped, rule, bytes });
            self.run.furthest = generation;
            self.run.reach(generation, || self.simulation.population());
            self.count_edit();
        }
        self.finish_change();
        Ok(())
    }

    /// Cuts the run after `fork`, and returns what was cut as a step that leads back to `board`.
    fn fork(&mut self, fork: Option<u128>, board: Keyframe) -> Step {
        let run = &mut self.run;
        Step {
            branch: self.branch,
            fork,
            record: run.record.split_after(fork),
            origin: fork.is_none().then(|| run.origin.clone()),
            furthest: replace(&mut run.furthest, fork.unwrap_or(run.origin.generation)),
            board,
            details: None,
            markup: None,
        }
    }

    /// Cuts the run after `fork`, for a change that joins the newest step. If that step forked
    /// later, the stretch between is true of its branch, and now of that alone.
    fn join(&mut self, fork: Option<u128>) {
        let mut cut = self.run.record.split_after(fork);
        let Some(step) = self.undo.last_mut().filter(|step| step.fork > fork) else { return };
        cut.split_after(replace(&mut step.fork, fork));
        let later = replace(&mut step.record, cut);
        step.record.append(later);
        step.origin = fork.is_none().then(|| self.run.origin.clone());
    }

    /// Swaps the run's branch with the nearest on `stack`, and returns the one that it left.
    fn swap_branch(&mut self, stack: fn(&mut Self) -> &mut Stack) -> Result<Option<Step>, Limit> {
        if stack(self).last().is_some_and(|step| step.markup.is_some()) {
            return Ok(stack(self).pop().map(|step| self.swap_markup(step)));
        }
        let Some(target) = stack(self).last().map(|step| step.board.clone()) else {
            return Ok(None);
        };
        let board = self.jump(&target)?;
        let Some(step) = stack(self).pop() else { return Ok(None) };
        let mut left = self.fork(step.fork, board);
        left.details = step.details.map(|details| replace(&mut self.details, details));
        self.simulation.set_pastes(&self.details.script.pastes);
        if let Some(origin) = step.origin {
            self.run.origin = origin;
        }
        self.run.record.append(step.record);
        self.run.furthest = step.furthest;
        self.run.reach(target.generation, || target.population());
        self.branch = step.branch;
        self.joinable = false;
        self.revision += 1;
        self.interventions += 1;
        Ok(Some(left))
    }

    fn swap_markup(&mut self, step: Step) -> Step {
        self.joinable = false;
        let markup = step.markup.map(|markup| replace(&mut self.details_mut().markup, markup));
        Step { branch: replace(&mut self.branch, step.branch), markup, ..step }
    }

    /// Makes `left`, the branch that a change has replaced, the newest undo step.
    fn begin_branch(&mut self, left: Step) {
        self.drop_closed_redo();
        self.is_redo_closed = true;
        self.undo.push(left);
        self.newest_branch += 1;
        self.branch = self.newest_branch;
    }

    fn drop_closed_redo(&mut self) {
        if take(&mut self.is_redo_closed) {
            self.redo = Stack::default();
        }
    }

    fn finish_change(&mut self) {
        self.joinable = true;
        self.revision += 1;
        self.interventions += 1;
        self.trim();
    }

    /// Moves the simulation to `target`, and returns where it was.
    fn jump(&mut self, target: &Keyframe) -> Result<Keyframe, Limit> {
        let left = Keyframe::of(&self.simulation);
        self.simulation.restore(&target.pattern, &target.rule, target.generation)?;
        self.effort = 0;
        Ok(left)
    }

    /// Replaces the cells and the rule at this generation, keeping the statistics if it can.
    pub(super) fn put(&mut self, board: &Pattern, rule: &Rule) -> Result<(), Limit> {
        if rule == self.simulation.rule() {
            self.simulation.set_pattern(board)
        } else {
            self.simulation.restore(board, rule, self.generation())
        }
    }

    /// The origin and the edits can never be dropped, and the engine needs as much again.
    pub(super) fn afford(&self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.limit_bytes() / 2 {
            return Err(Limit::Memory { mib: self.simulation.options().memory_mib });
        }
        Ok(())
    }
}
