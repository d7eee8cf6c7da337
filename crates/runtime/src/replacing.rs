//! Putting another board on show, without losing the one that was there.

use vivarium_engine::timeline::{Journal, Timeline};
use vivarium_engine::{Limit, Scene};
use vivarium_library::StoredBoard;
use vivarium_library::challenge::Challenge;

use crate::command::Replacement;
use crate::event::Event;
use crate::runtime::Runtime;
use crate::snapshot::Revision;

impl Runtime {
    pub(crate) fn open(
        &mut self,
        scene: &Scene,
        journal: &Journal,
        source: Replacement,
    ) -> Result<(), Limit> {
        let is_wanted = self.is_unsaved || source == Replacement::Imported;
        let old = is_wanted.then(|| self.sandbox_board());
        match source {
            Replacement::Initial { .. } => {
                *self.sandbox_mut() = Timeline::from_scene(scene, self.side_options())?
            }
            _ => self.load(scene)?,
        }
        self.is_unsaved = matches!(
            source,
            Replacement::Initial { is_unsaved: true } | Replacement::Recovered { is_unsaved: true }
        );
        self.set_aside(old);
        self.show_sandbox(source != Replacement::Fresh);
        self.events.extend(self.timeline.resume(journal).err().map(Event::RunUnread));
        if source != Replacement::Fresh {
            self.events.push(Event::Watch(scene.camera, scene.speed));
        }
        Ok(())
    }

    pub(crate) fn enter_challenge(
        &mut self,
        scene: &Scene,
        challenge: Box<Challenge>,
    ) -> Result<(), Limit> {
        let timeline = Timeline::from_scene(scene, self.side_options())?;
        let old = std::mem::replace(&mut self.timeline, timeline);
        self.challenge =
            Some((challenge, self.challenge.take().map_or(old, |(_, sandbox)| sandbox)));
        self.note_new_board(true);
        Ok(())
    }

    pub(crate) fn show_sandbox(&mut self, is_opened: bool) {
        if let Some((_, sandbox)) = self.challenge.take() {
            self.timeline = sandbox;
            self.events.push(Event::ChallengeLeft);
        }
        self.tabs.anchor(self.generation());
        self.note_new_board(is_opened);
    }

    fn note_new_board(&mut self, is_opened: bool) {
        // A Worker's memory never shrinks, so each board has its own.
        (self.stepper, self.worker) = Default::default();
        self.boards += 1;
        self.events.push(Event::Replaced { is_opened });
    }

    /// A scene holds one generation, so what was drawn at any other is still unsaved.
    pub(crate) fn mark_saved(&mut self, name: String, revision: Revision) {
        if self.revision().is_same_board(revision) {
            self.timeline.details_mut().name = name;
            let is_whole = self.revision() == revision
                && self.generation() == self.first_generation()
                && self.timeline.marks().next().is_none();
            self.is_unsaved &= !is_whole || self.in_challenge();
        }
    }

    pub(crate) fn mark_renamed(&mut self, from: &str, to: &str) {
        let rename = |timeline: &mut Timeline| to.clone_into(&mut timeline.details_mut().name);
        if self.sandbox().details().name == from {
            rename(self.sandbox_mut());
        }
        if self.tabs.change_named(from, |parked| rename(&mut parked.timeline)) {
            self.events.push(Event::TabsChanged);
        }
    }

    pub(crate) fn mark_deleted(&mut self, name: &str) {
        let is_shown = self.sandbox().details().name == name;
        self.is_unsaved |= is_shown;
        if self.tabs.change_named(name, |parked| parked.is_unsaved = true) || is_shown {
            self.events.push(Event::TabsChanged);
        }
    }

    /// The board on show, if it is at risk, is the sandbox, and no saved scene has it.
    pub(crate) fn unsaved_work(&self, is_at_risk: bool) -> Option<StoredBoard> {
        (is_at_risk && self.is_unsaved && !self.in_challenge()).then(|| self.sandbox_board())
    }

    /// Hands over what the sandbox was before a change, unless it was blank.
    pub(crate) fn set_aside(&mut self, old: Option<StoredBoard>) {
        if let Some(mut old) = old.filter(|old| !old.is_blank()) {
            old.scene.camera = self.camera.filter(|_| !self.in_challenge());
            self.events.push(Event::SetAside(Box::new(old)));
        }
    }

    /// An engine that was picked by hand gives way if it cannot run the scene.
    fn load(&mut self, scene: &Scene) -> Result<(), Limit> {
        let automatic = self.side_options();
        let Err(limit) = self.sandbox_mut().load(scene) else { return Ok(()) };
        if *self.sandbox().simulation().options() == automatic {
            return Err(limit);
        }
        self.sandbox_mut().set_options(automatic)?;
        self.events.push(Event::EngineGaveWay(limit));
        self.sandbox_mut().load(scene)
    }
}
