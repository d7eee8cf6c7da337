//! A run without its caches, to store and to take up again.

use serde::{Deserialize, Serialize};

use super::run::{Edit, Keyframe, Run};
use super::state::Timeline;
use crate::paste::{Paste, RuleText, XOR};
use crate::{Limit, Pattern, Rule, Scene};

/// A run's first board and its edits. The default one is of a run that has only just begun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// The first board and then each edit, in order of generation.
    pub entries: Vec<Entry>,
    /// The furthest generation reached.
    pub furthest: u128,
}

/// All that was changed at one generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// When.
    pub generation: u128,
    /// The rule from here on.
    pub rule: Rule,
    /// The cells that changed. Before the first entry the board is empty.
    pub flipped: Pattern,
}

impl Journal {
    /// Whether its entries are in order, and `generation` is within the run.
    pub fn spans(&self, generation: u128) -> bool {
        self.entries.is_sorted_by(|a, b| a.generation < b.generation)
            && self.entries.first().is_some_and(|first| first.generation <= generation)
            && self.entries.last().is_some_and(|last| last.generation <= self.furthest)
            && generation <= self.furthest
    }

    /// `scene` with the run's later edits and changes of rule as pastes, so that it plays as the run
    /// does. If a stop of its tour is in the past, it is taken from the start of the run. `None` if
    /// the edits are too many.
    pub fn for_tour(&self, scene: &Scene) -> Option<Scene> {
        let (first, mut scene) = (self.entries.first()?, scene.clone());
        let mut stops = scene.markup.tour.iter().filter_map(|stop| stop.generation);
        if stops.any(|at| at < scene.generation) {
            let Entry { generation, rule, flipped } = first.clone();
            (scene.generation, scene.rule, scene.pattern) = (generation, rule, flipped);
        }
        let changes = scene.script.pastes.iter().filter(|paste| paste.rule.is_some());
        let changes = Vec::from_iter(changes.map(|paste| paste.generation));
        let edits = self.entries.iter().zip(&self.entries[1..]);
        for (before, edit) in edits.filter(|(_, edit)| edit.generation > scene.generation) {
            // A paste of the scene's own may have changed the rule since the entry before.
            let is_since = |&at: &u128| before.generation < at && at <= edit.generation;
            let names_rule = edit.rule != before.rule || changes.iter().any(is_since);
            let rule = names_rule.then(|| RuleText::of(&edit.rule));
            let paste = Paste::new(edit.flipped.clone(), XOR, edit.generation);
            scene.script.pastes.push(Paste { rule, ..paste });
        }
        scene.is_within_limits().then_some(scene)
    }
}

impl Timeline {
    /// The run, apart from its undo steps.
    pub fn journal(&self) -> Journal {
        Journal { entries: self.entries_after(&self.run.origin), furthest: self.run.furthest }
    }

    /// The entries of a journal that starts at the last keyframe that is not after `generation`.
    #[doc(hidden)]
    pub fn entries_from(&self, generation: u128) -> Vec<Entry> {
        self.entries_after(self.run.keyframe_for(generation))
    }

    fn entries_after(&self, first: &Keyframe) -> Vec<Entry> {
        let entry = |generation, rule: &Rule, flipped: &Pattern| Entry {
            generation,
            rule: rule.clone(),
            flipped: flipped.clone(),
        };
        let edits = self.run.record.edits.iter().filter(|it| it.generation > first.generation);
        let mut entries = vec![entry(first.generation, &first.rule, &first.pattern)];
        entries.extend(edits.map(|it| entry(it.generation, &it.rule, &it.flipped)));
        entries
    }

    /// Gives a board that has just been loaded the run that led to it. A journal that does not span
    /// the board's generation changes nothing.
    pub fn resume(&mut self, journal: &Journal) -> Result<(), Limit> {
        let now = self.run.origin.clone();
        let mut entries = journal.entries.iter().map(|entry| {
            Keyframe::new(entry.generation, entry.flipped.clone(), entry.rule.clone())
        });
        let Some(origin) = entries.next().filter(|_| journal.spans(now.generation)) else {
            return Ok(());
        };
        let mut run = Run::new(origin);
        for Keyframe { generation, pattern: flipped, rule, bytes } in entries {
            run.record.edits.push(Edit { generation, flipped, rule, bytes });
        }
        self.afford(run.origin.bytes + run.record.edit_bytes())?;
        run.furthest = journal.furthest;
        if now.generation > run.origin.generation {
            // The populations on the way here are not known, and a line across them would mislead.
            run.record.samples.clear();
            run.reach(now.generation, || now.population());
            run.add_keyframe(now);
        }
        self.run = run;
        self.trim();
        Ok(())
    }
}
