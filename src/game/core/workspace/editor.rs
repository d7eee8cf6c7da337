//! The few ways to change the board: edit its cells, replace it, or ask for a [`ChangeBoard`].

use std::ops::{Deref, DerefMut};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::boards::{Guard, Workspace};
use crate::game::core::look::Look;
use crate::game::core::notices::Notices;
use crate::game::core::schedule::GameSystems;
use crate::game::core::settings::Settings;
use crate::game::core::transport::Transport;
use crate::game::core::view::View;
use crate::life::timeline::Timeline;
use crate::life::{EngineKind, Limit, Options, Pattern, Rule, Scene, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Mode>().add_observer(change).add_systems(
        Update,
        apply_memory_limit.run_if(resource_changed::<Settings>).in_set(GameSystems::Work),
    );
}

/// Which board is on show. It changes before the next action is carried out.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The player's own.
    #[default]
    Sandbox,
    /// One whose every edit a [`Guard`] vets.
    Challenge,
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

/// Where a new sandbox comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// The library or a saved scene.
    Opened,
    /// A file, a link or an earlier board. The old board is set aside even if it has no edits.
    Imported,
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
pub struct SetAside(pub Scene);

#[derive(Event, Clone, Debug)]
pub enum ChangeBoard {
    Undo,
    Redo,
    Reset,
    /// Replaces the board and pauses.
    Open(Box<Scene>),
    /// The same, for [`Replacement::Imported`].
    Import(Box<Scene>),
    SetRule(Rule),
    SetEngine(EngineKind),
    /// The name, author and description.
    Describe([String; 3]),
}

/// What a system needs to change the board. It tells the player why a change is refused.
#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    workspace: ResMut<'w, Workspace>,
    view: Res<'w, View>,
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

    /// Puts `scene` in the sandbox, as a change that can be undone, and brings the sandbox on show.
    /// Unsaved work is set aside.
    pub fn replace(&mut self, scene: &Scene, source: Replacement) -> Result<(), Limit> {
        let camera = self.workspace.guard().is_none().then(|| self.view.camera());
        let is_wanted = self.workspace.is_unsaved || source == Replacement::Imported;
        let old = is_wanted.then(|| Scene { camera, ..self.workspace.sandbox().scene() });
        match source {
            Replacement::Initial { .. } => *self.workspace.sandbox() = self.timeline_of(scene)?,
            _ => self.load(scene)?,
        }
        self.workspace.is_unsaved = source == Replacement::Initial { is_unsaved: true };
        if let Some(old) = old.filter(|old| !old.pattern.is_empty()) {
            self.commands.trigger(SetAside(old));
        }
        self.workspace.show_sandbox();
        self.announce(Mode::Sandbox, source != Replacement::Fresh);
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

    /// Notes that the board on show has been saved under `name`.
    pub fn mark_saved(&mut self, name: &str) {
        name.clone_into(&mut self.workspace.timeline().details_mut().name);
        self.workspace.is_unsaved &= self.workspace.guard().is_some();
    }

    /// Changes the board on show, and says whether that worked.
    fn change(&mut self, change: impl FnOnce(&mut Timeline) -> Result<(), Limit>) -> bool {
        let is_done = self.notices.check(change(self.workspace.timeline())).is_some();
        self.workspace.is_unsaved |= is_done && self.workspace.guard().is_none();
        is_done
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

    fn timeline_of(&self, scene: &Scene) -> Result<Timeline, Limit> {
        let simulation = Simulation::from_scene(scene, self.workspace.side_options())?;
        let mut timeline = Timeline::new(simulation);
        *timeline.details_mut() = Scene { pattern: Pattern::new(), ..scene.clone() };
        Ok(timeline)
    }

    fn announce(&mut self, mode: Mode, is_opened: bool) {
        self.commands.queue(move |world: &mut World| {
            if *world.resource::<State<Mode>>() != mode {
                world.resource_mut::<NextState<Mode>>().set(mode);
                world.run_schedule(StateTransition);
            }
        });
        self.commands.trigger(Replaced { is_opened });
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
        ChangeBoard::Open(scene) => open(&mut editor, scene, Replacement::Opened),
        ChangeBoard::Import(scene) => open(&mut editor, scene, Replacement::Imported),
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

fn open(editor: &mut Editor, scene: &Scene, source: Replacement) {
    let result = editor.replace(scene, source);
    if editor.notices.check(result).is_some() {
        editor.commands.trigger(Look::At(scene.camera));
        if let Some(speed) = scene.speed {
            editor.commands.trigger(Transport::SetSpeed(speed));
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
