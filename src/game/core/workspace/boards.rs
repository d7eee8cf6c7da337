//! The board on show, and the sandbox while another board stands in for it.
//!
//! The board's timeline is either here or lent out to step in the background. Reading never waits:
//! while it is away, the answers are about the last generation that it reported. Anything that
//! changes it takes it back first.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_engine::raster::Raster;
use vivarium_engine::timeline::{Journal, Timeline};
use vivarium_engine::{Limit, Options, Pattern, Rect, Rule, Scene, Simulation};
use vivarium_library::Board;

use super::loan::{Loan, Report};
use super::stepper::{Goal, Stepper};
use super::summary::{Revision, Summary};
use super::tabs::Tabs;

/// Which board is on show. It changes before the next action is carried out.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The player's own.
    #[default]
    Sandbox,
    /// One whose every edit a guard vets.
    Challenge,
}

/// Vets an edit. Given the generation and the board before and after, it returns the board to
/// use, or the Fluent id of the reason for refusing.
pub type Guard =
    Box<dyn Fn(u128, &Pattern, &Pattern) -> Result<Pattern, &'static str> + Send + Sync>;

#[derive(Resource)]
pub struct Workspace {
    shown: Shown,
    /// In a challenge: the sandbox, and the guard of the board on show.
    waiting: Option<(Timeline, Guard)>,
    pub(super) tabs: Tabs,
    /// The limit that all the tabs share.
    pub(super) memory_mib: u64,
    /// How many boards have been put on show.
    boards: u64,
    pub(super) is_unsaved: bool,
    /// The run, as it was when the board was last lent. Stepping only lengthens it.
    lent_journal: Journal,
    is_summary_stale: bool,
    /// What stopped the background stepping, until it has been asked for.
    limit: Option<Limit>,
}

enum Shown {
    Here(Box<Stepper>),
    Lent(Box<Loan>),
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            shown: Shown::Here(Box::default()),
            waiting: None,
            tabs: Tabs::default(),
            memory_mib: Options::default().memory_mib,
            boards: 0,
            is_unsaved: false,
            lent_journal: Journal::default(),
            is_summary_stale: true,
            limit: None,
        }
    }
}

/// Reading. What takes `&mut self` only fills the engine's caches.
impl Workspace {
    pub fn generation(&self) -> u128 {
        self.read(Timeline::generation, Summary::generation)
    }

    /// The generation at which the run starts.
    pub fn first_generation(&self) -> u128 {
        self.read(|timeline| *timeline.span().start(), |summary| summary.span.0)
    }

    pub fn rule(&self) -> &Rule {
        self.read(|timeline| timeline.simulation().rule(), |summary| &summary.rule)
    }

    /// The scene's name, author and so on. Its pattern, rule and generation mean nothing.
    pub fn details(&self) -> &Scene {
        self.shared_details()
    }

    /// The same, to keep without a copy. Once they change, this is another `Arc`.
    pub fn shared_details(&self) -> &Arc<Scene> {
        self.read(Timeline::shared_details, |summary| &summary.details)
    }

    pub fn revision(&self) -> Revision {
        self.read(|timeline| Revision::of(timeline, self.boards), |summary| summary.revision)
    }

    /// The options for a simulation beside this one, such as a census's.
    pub fn side_options(&self) -> Options {
        let options = match &self.waiting {
            Some((sandbox, _)) => sandbox.simulation().options(),
            None => self.read(|timeline| timeline.simulation().options(), |it| &it.options),
        };
        Options { engine: default(), ..options.clone() }
    }

    /// The memory of every tab's engine and history.
    pub fn memory_bytes(&self) -> usize {
        let shown = match &self.shown {
            Shown::Here(stepper) => stepper.memory_bytes(),
            Shown::Lent(loan) => loan.report().memory_bytes,
        };
        shown + self.tabs.memory_bytes()
    }

    pub fn is_lent(&self) -> bool {
        matches!(self.shown, Shown::Lent(_))
    }

    /// The live cells.
    pub fn pattern(&mut self) -> Pattern {
        self.read_cells(Simulation::pattern, |report| report.pattern.clone())
    }

    /// The live cells, which History's trail and marks are not.
    pub fn population(&mut self) -> u128 {
        self.read_cells(Simulation::population, |report| report.summary.statistics.population)
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&mut self) -> bool {
        self.bounds().is_none()
    }

    pub fn bounds(&mut self) -> Option<Rect> {
        self.read_cells(|simulation| simulation.statistics().bounds, |it| it.pattern.bounds())
    }

    /// Fills `raster` with `area` at `scale`.
    pub fn paint(&mut self, raster: &mut Raster, area: Rect, scale: u32) {
        match &mut self.shown {
            Shown::Here(stepper) => stepper.timeline.simulation_mut().paint(raster, area, scale),
            Shown::Lent(loan) => {
                raster.reset(area, scale);
                raster.add_pattern(&loan.report().pattern);
            }
        }
    }

    /// The live cells of a small `area`, and perhaps others. It spares a large, running board the
    /// cost of a snapshot.
    pub fn cells_around(&mut self, area: Rect) -> Pattern {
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
    pub fn scene(&mut self) -> Scene {
        let (pattern, rule, generation) = (self.pattern(), self.rule().clone(), self.generation());
        Scene { pattern, rule, generation, ..self.details().clone() }
    }

    /// The player's own board and its run, even while a challenge is on show.
    pub fn sandbox_board(&mut self) -> Board {
        let is_unedited = !self.is_unsaved;
        if let Some((sandbox, _)) = &mut self.waiting {
            return Board { scene: sandbox.scene(), journal: sandbox.journal(), is_unedited };
        }
        let journal = match &self.shown {
            Shown::Here(stepper) => stepper.timeline.journal(),
            Shown::Lent(loan) => {
                Journal { furthest: loan.report().summary.span.1, ..self.lent_journal.clone() }
            }
        };
        Board { scene: self.scene(), journal, is_unedited }
    }

    /// Whether the sandbox may hold work that no saved scene has.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether the board on show is the player's own.
    pub fn is_sandbox_shown(&self) -> bool {
        self.waiting.is_none()
    }

    /// Starts or stops recording where the engine looks. Says whether that was a change.
    pub fn watch_work(&mut self, on: bool) -> bool {
        let was_on = match &self.shown {
            Shown::Here(stepper) => stepper.timeline.simulation().is_watching_work(),
            Shown::Lent(loan) => loan.report().work.is_some(),
        };
        if was_on != on {
            self.timeline().simulation_mut().watch_work(on);
        }
        was_on != on
    }

    /// The cells examined in the last step, while work is watched.
    pub fn work(&mut self) -> Pattern {
        self.read_cells(Simulation::work, |report| report.work.clone().unwrap_or_default())
    }

    fn read<'a, T>(
        &'a self,
        here: impl FnOnce(&'a Timeline) -> T,
        lent: impl FnOnce(&'a Summary) -> T,
    ) -> T {
        match &self.shown {
            Shown::Here(stepper) => here(&stepper.timeline),
            Shown::Lent(loan) => lent(&loan.report().summary),
        }
    }

    fn read_cells<T>(&mut self, here: fn(&mut Simulation) -> T, lent: fn(&Report) -> T) -> T {
        match &mut self.shown {
            Shown::Here(stepper) => here(stepper.timeline.simulation_mut()),
            Shown::Lent(loan) => lent(loan.report()),
        }
    }
}

/// For the stepping driver.
impl Workspace {
    /// The board's stepper, which is taken back if it is away.
    pub(in crate::game::core) fn stepper(&mut self) -> &mut Stepper {
        if let Shown::Lent(loan) = &mut self.shown {
            let (stepper, limit) = loan.take_back();
            (self.shown, self.limit) = (Shown::Here(stepper), limit);
        }
        self.lent_journal = Journal::default();
        self.is_summary_stale = true;
        let Shown::Here(stepper) = &mut self.shown else { unreachable!("it was just taken back") };
        stepper
    }

    pub(in crate::game::core) fn loan(&self) -> Option<&Loan> {
        match &self.shown {
            Shown::Here(_) => None,
            Shown::Lent(loan) => Some(loan),
        }
    }

    /// Lets the board go on towards `goal` in the background.
    pub(in crate::game::core) fn lend(&mut self, goal: Goal) {
        let stepper = Box::new(std::mem::take(self.stepper()));
        self.lent_journal = stepper.timeline.journal();
        self.shown = Shown::Lent(Box::new(Loan::start(stepper, goal, self.boards)));
    }

    /// Takes in the background's latest report, or the board itself if that work has ended. Gives
    /// the limit that ended it, if one did.
    pub(in crate::game::core) fn collect(&mut self) -> Option<Limit> {
        if let Shown::Lent(loan) = &mut self.shown {
            self.is_summary_stale |= loan.take_report();
            if let Some((stepper, limit)) = loan.take_if_done() {
                (self.shown, self.limit) = (Shown::Here(stepper), limit);
                self.is_summary_stale = true;
            }
        }
        self.limit.take()
    }
}

/// For the editor.
impl Workspace {
    /// The timeline on show. A limit that it met in the background will be met again if it holds.
    pub(super) fn timeline(&mut self) -> &mut Timeline {
        self.stepper();
        self.limit = None;
        &mut self.stepper().timeline
    }

    pub(super) fn sandbox(&mut self) -> &mut Timeline {
        match self.waiting {
            Some((ref mut sandbox, _)) => sandbox,
            None => self.timeline(),
        }
    }

    pub(super) fn guard(&self) -> Option<&Guard> {
        self.waiting.as_ref().map(|(_, guard)| guard)
    }

    pub(super) fn show_guarded(&mut self, timeline: Timeline, guard: Guard) {
        let old = std::mem::replace(self.timeline(), timeline);
        self.waiting = Some((self.waiting.take().map_or(old, |(sandbox, _)| sandbox), guard));
        self.note_new_board();
    }

    pub(super) fn show_sandbox(&mut self) {
        if let Some((sandbox, _)) = self.waiting.take() {
            *self.timeline() = sandbox;
        }
        self.note_new_board();
        let now = self.generation();
        self.tabs.anchor(now);
    }

    fn note_new_board(&mut self) {
        self.stepper().forget_pace();
        self.boards += 1;
    }

    /// The summary, if it may have changed since it was last taken.
    pub(super) fn take_summary(&mut self) -> Option<Summary> {
        std::mem::take(&mut self.is_summary_stale).then(|| match &mut self.shown {
            Shown::Here(stepper) => Summary::of(&mut stepper.timeline, self.boards),
            Shown::Lent(loan) => loan.report().summary.clone(),
        })
    }
}
