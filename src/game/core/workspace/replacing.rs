//! Putting another board on show, without losing the one that was there.

use bevy::prelude::*;
use vivarium_engine::timeline::{Journal, Timeline};
use vivarium_engine::{Limit, Pattern, Scene, Simulation};
use vivarium_library::Board;

use super::boards::{Guard, Mode};
use super::editor::{ChangeBoard, Editor};
use super::summary::Revision;
use super::tabs::TabsChanged;
use crate::game::core::look::Look;
use crate::game::core::transport::Transport;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open);
}

/// Where a new sandbox comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// The library or a saved scene.
    Opened,
    /// A file or a link. The old board is set aside even if it has no edits.
    Imported,
    /// An earlier board.
    Recovered { is_unsaved: bool },
    /// A cleared board or a soup, which keeps the view and the speed.
    Fresh,
    /// The first board after a launch, which leaves nothing to undo.
    Initial { is_unsaved: bool },
}

/// Another board is on show.
#[derive(Event)]
pub struct Replaced {
    /// Whether it came with a view of its own, unlike a cleared board or a soup.
    pub is_opened: bool,
}

/// Work that was about to be replaced, for whoever keeps earlier boards.
#[derive(Event)]
pub struct SetAside(pub Board);

impl Editor<'_, '_> {
    /// Puts `scene` in the sandbox, as a change that can be undone, and brings the sandbox on show.
    /// Unsaved work is set aside.
    pub fn replace(&mut self, scene: &Scene, source: Replacement) -> Result<(), Limit> {
        // The sandbox is about to be edited, which would make any puzzle untrue.
        let scene = &Scene { puzzle: None, ..scene.clone() };
        let is_wanted = self.workspace.is_unsaved || source == Replacement::Imported;
        let old = is_wanted.then(|| self.workspace.sandbox_board());
        match source {
            Replacement::Initial { .. } => *self.workspace.sandbox() = self.timeline_of(scene)?,
            _ => self.load(scene)?,
        }
        self.workspace.is_unsaved = matches!(
            source,
            Replacement::Initial { is_unsaved: true } | Replacement::Recovered { is_unsaved: true }
        );
        if let Some(old) = old {
            self.set_aside(old);
        }
        self.workspace.show_sandbox();
        self.announce(Mode::Sandbox, source != Replacement::Fresh);
        Ok(())
    }

    /// Like `replace`, and then shows the scene at its own view and speed. The `journal` is its run.
    pub fn open(
        &mut self,
        scene: &Scene,
        journal: &Journal,
        source: Replacement,
    ) -> Result<(), Limit> {
        self.replace(scene, source)?;
        if let Err(limit) = self.workspace.sandbox().resume(journal) {
            self.notices.fail("run-unread", &limit);
        }
        self.commands.trigger(Look::At(scene.camera));
        if let Some(speed) = scene.speed {
            self.commands.trigger(Transport::SetSpeed(speed));
        }
        Ok(())
    }

    /// Shows `scene`, whose every edit `guard` vets, while the sandbox waits.
    pub fn enter_challenge(&mut self, scene: &Scene, guard: Guard) -> Result<(), Limit> {
        let timeline = self.timeline_of(scene)?;
        self.workspace.show_guarded(timeline, guard);
        self.announce(Mode::Challenge, true);
        Ok(())
    }

    /// Brings the sandbox back.
    pub fn leave_challenge(&mut self) {
        self.workspace.show_sandbox();
        self.announce(Mode::Sandbox, true);
    }

    /// Notes that the board was saved under `name`, as it stood at `revision`. A scene holds one
    /// generation, so what was drawn at any other is still unsaved.
    pub fn mark_saved(&mut self, name: &str, revision: Revision) {
        let now = self.workspace.revision();
        if now.is_same_board(revision) {
            let timeline = self.workspace.timeline();
            name.clone_into(&mut timeline.details_mut().name);
            let is_whole = now == revision
                && timeline.generation() == *timeline.span().start()
                && timeline.marks().next().is_none();
            self.workspace.is_unsaved &= !(is_whole && self.workspace.is_sandbox_shown());
        }
    }

    /// Notes that a saved scene has a new name, in case a tab has it.
    pub fn mark_renamed(&mut self, from: &str, to: &str) {
        let rename = |timeline: &mut Timeline| to.clone_into(&mut timeline.details_mut().name);
        if self.workspace.sandbox().details().name == from {
            rename(self.workspace.sandbox());
        }
        if self.workspace.tabs.change_named(from, |parked| rename(&mut parked.timeline)) {
            self.commands.trigger(TabsChanged);
        }
    }

    /// Notes that the scene saved under `name` is gone, in case a tab has its last copy.
    pub fn mark_deleted(&mut self, name: &str) {
        let is_shown = self.workspace.sandbox().details().name == name;
        self.workspace.is_unsaved |= is_shown;
        if self.workspace.tabs.change_named(name, |parked| parked.is_unsaved = true) || is_shown {
            self.commands.trigger(TabsChanged);
        }
    }

    /// The board on show, if it is the sandbox and no saved scene has it.
    pub(super) fn unsaved_work(&mut self) -> Option<Board> {
        (self.workspace.is_unsaved && self.workspace.is_sandbox_shown())
            .then(|| self.workspace.sandbox_board())
    }

    /// Hands over what the sandbox was before a change, unless it was blank.
    pub(super) fn set_aside(&mut self, mut old: Board) {
        if !old.is_blank() {
            old.scene.camera = self.workspace.is_sandbox_shown().then(|| self.view.camera());
            self.commands.trigger(SetAside(old));
        }
    }

    /// An engine that was picked by hand gives way if it cannot run the scene.
    fn load(&mut self, scene: &Scene) -> Result<(), Limit> {
        let automatic = self.workspace.side_options();
        let sandbox = self.workspace.sandbox();
        if let Err(limit) = sandbox.load(scene) {
            if *sandbox.simulation().options() == automatic {
                return Err(limit);
            }
            sandbox.set_options(automatic)?;
            self.notices.warn("engine-gave-way", &limit);
            sandbox.load(scene)?;
        }
        Ok(())
    }

    pub(super) fn timeline_of(&self, scene: &Scene) -> Result<Timeline, Limit> {
        let simulation = Simulation::from_scene(scene, self.workspace.side_options())?;
        let mut timeline = Timeline::new(simulation);
        *timeline.details_mut() = Scene { pattern: Pattern::new(), ..scene.clone() };
        Ok(timeline)
    }

    pub(super) fn announce(&mut self, mode: Mode, is_opened: bool) {
        self.commands.queue(move |world: &mut World| {
            if *world.resource::<State<Mode>>() != mode {
                world.resource_mut::<NextState<Mode>>().set(mode);
                world.run_schedule(StateTransition);
            }
        });
        self.commands.trigger(Replaced { is_opened });
    }
}

fn open(change: On<ChangeBoard>, mut editor: Editor) {
    let (scene, source) = match &*change {
        ChangeBoard::Open(scene) => (scene, Replacement::Opened),
        ChangeBoard::Import(scene) => (scene, Replacement::Imported),
        _ => return,
    };
    // A puzzle is played on a board of its own, by the feature that judges it.
    if scene.puzzle.is_none() {
        let result = editor.open(scene, &Journal::default(), source);
        editor.notices.check(result);
    }
}
