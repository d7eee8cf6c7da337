//! The board on show and those that wait, and all that can be read of them.

use std::sync::Arc;

use vivarium_engine::raster::Raster;
use vivarium_engine::timeline::{Details, Timeline};
use vivarium_engine::{Camera, EngineKind, Options, Pattern, Rect, Rule, Scene, Simulation};
use vivarium_library::StoredBoard;
use vivarium_library::challenge::Challenge;

use crate::background::{BackgroundRun, SteppingWorker};
use crate::details::Typed;
use crate::event::{Event, Refusal};
use crate::snapshot::{Revision, Snapshot, Summary};
use crate::stepper::Stepper;
use crate::tabs::Tabs;

/// The player's own board, called the sandbox, the boards in other tabs, and perhaps a challenge.
///
/// While the engine is in the background, everything is read from the last generation that it
/// reported.
pub struct Runtime {
    /// The board on show.
    pub(crate) timeline: Timeline,
    pub(crate) stepper: Stepper,
    /// With the number of the board that it is for.
    pub(crate) background: Option<(Box<dyn BackgroundRun>, u64)>,
    pub(crate) worker: SteppingWorker,
    /// The challenge on show, and the sandbox that waits for it.
    pub(crate) challenge: Option<(Box<Challenge>, Timeline)>,
    pub(crate) tabs: Tabs,
    /// The limit that all the tabs share.
    pub(crate) memory_mib: u64,
    /// How many boards have been put on show.
    pub(crate) boards: u64,
    pub(crate) is_unsaved: bool,
    pub(crate) typed: Typed,
    pub(crate) camera: Option<Camera>,
    pub(crate) speed: Option<f64>,
    pub(crate) events: Vec<Event>,
}

impl Default for Runtime {
    /// An empty board.
    fn default() -> Self {
        let simulation = Simulation::new(&Pattern::new(), &Rule::life())
            .expect("an empty board is within every limit");
        Self {
            timeline: Timeline::new(simulation),
            stepper: Stepper::default(),
            background: None,
            worker: SteppingWorker::default(),
            challenge: None,
            tabs: Tabs::default(),
            memory_mib: Options::default().memory_mib,
            boards: 0,
            is_unsaved: false,
            typed: Typed::default(),
            camera: None,
            speed: None,
            events: Vec::new(),
        }
    }
}

impl Runtime {
    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The board on show, to keep.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { summary: self.summary(), pattern: self.pattern() }
    }

    /// The same without its cells.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.timeline, self.boards)
    }

    /// The board on show, with its run.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The current generation.
    pub fn generation(&self) -> u128 {
        self.timeline.generation()
    }

    /// The generation at which the run starts.
    pub fn first_generation(&self) -> u128 {
        *self.timeline.span().start()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        self.timeline.simulation().rule()
    }

    /// The scene's name, author and so on. Once they change, this is another `Arc`.
    pub fn details(&self) -> &Arc<Details> {
        self.timeline.details()
    }

    /// The state of the board.
    pub fn revision(&self) -> Revision {
        Revision::of(&self.timeline, self.boards)
    }

    /// See [`Timeline::branch`].
    pub fn branch(&self) -> u64 {
        self.timeline.branch()
    }

    /// The options for a simulation beside this one, such as a census's.
    pub fn side_options(&self) -> Options {
        Options { engine: EngineKind::Auto, ..self.sandbox().simulation().options().clone() }
    }

    /// The memory of every tab's engine and history.
    pub fn memory_bytes(&self) -> usize {
        let all = self.tabs.parked.iter().map(|it| &it.timeline).chain([&self.timeline]);
        all.map(|it| it.memory_bytes() + it.simulation().memory_bytes()).sum()
    }

    /// The cells. It costs what has changed since the last call.
    pub fn pattern(&self) -> Pattern {
        self.timeline.pattern()
    }

    /// The live cells, which History's trail and marks are not.
    pub fn population(&self) -> u128 {
        self.timeline.simulation().population()
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.bounds().is_none()
    }

    /// The smallest rectangle around the cells that are not in state 0.
    pub fn bounds(&self) -> Option<Rect> {
        self.timeline.simulation().bounds()
    }

    /// Fills `raster` with `area` at `scale`.
    pub fn paint(&self, raster: &mut Raster, area: Rect, scale: u32) {
        self.timeline.simulation().paint(raster, area, scale);
    }

    /// The live cells of a small `area`, and perhaps others. It spares a large, running board the
    /// cost of a snapshot.
    pub fn cells_around(&self, area: Rect) -> Pattern {
        let grid = self.rule().grid();
        if grid.wraps() && area.intersection(grid.area()) != Some(area) {
            return self.pattern();
        }
        let mut raster = Raster::default();
        self.paint(&mut raster, area, 0);
        let (corner, columns) = (raster.corner(), raster.size().0);
        let live = raster.texels().iter().enumerate().filter(|(_, texel)| **texel != 0);
        let cells = live.map(|(at, _)| {
            let cell = (corner.x + (at % columns) as i64, corner.y + (at / columns) as i64);
            (cell, raster.states().get(at).copied().unwrap_or(1))
        });
        Pattern::from_states(cells).unwrap_or_default()
    }

    /// The rule for running cells that are taken from the board now. See [`Rule::at`].
    pub fn rule_now(&self) -> Rule {
        self.rule().at(self.generation())
    }

    /// A scene of cells that are taken from the board now, which runs on as they would.
    pub fn scene_of(&self, pattern: Pattern) -> Scene {
        let generation = u128::from(self.rule_now() != *self.rule());
        Scene { rule: self.rule().clone(), generation, ..Scene::new(pattern) }
    }

    /// The details, with the board, rule and generation as they are now.
    pub fn scene(&self) -> Scene {
        self.timeline.scene()
    }

    /// The player's own board and its run, even while a challenge is on show.
    pub fn sandbox_board(&self) -> StoredBoard {
        let sandbox = self.sandbox();
        StoredBoard {
            scene: sandbox.scene(),
            journal: sandbox.journal(),
            is_unedited: !self.is_unsaved,
        }
    }

    /// Whether the sandbox may hold work that no saved scene has.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether a challenge is on show in place of the sandbox.
    pub fn in_challenge(&self) -> bool {
        self.challenge.is_some()
    }

    /// The challenge on show.
    pub fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_ref().map(|(challenge, _)| &**challenge)
    }

    pub(crate) fn require_sandbox(&self) -> Result<(), Refusal> {
        if self.in_challenge() { Err(Refusal::InChallenge) } else { Ok(()) }
    }

    pub(crate) fn options(&self) -> &Options {
        self.timeline.simulation().options()
    }

    pub(crate) fn sandbox(&self) -> &Timeline {
        self.challenge.as_ref().map_or(&self.timeline, |(_, sandbox)| sandbox)
    }

    pub(crate) fn sandbox_mut(&mut self) -> &mut Timeline {
        self.challenge.as_mut().map_or(&mut self.timeline, |(_, sandbox)| sandbox)
    }
}
