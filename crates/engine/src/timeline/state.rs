//! A timeline's state, and all that can be read of it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::details::Details;
use super::run::{Keyframe, Run, Sample};
use super::undo::Stack;
use crate::{Limit, Options, Pattern, Scene, Simulation};

/// A simulation with its past, its recorded future, and the scene that it came from.
///
/// A call that fails leaves everything as it was.
pub struct Timeline {
    pub(super) simulation: Simulation,
    pub(super) run: Run,
    pub(super) details: Arc<Details>,
    pub(super) undo: Stack,
    pub(super) redo: Stack,
    /// Whether the last change has closed the way to the redo steps. They wait in case it is
    /// retracted.
    pub(super) is_redo_closed: bool,
    /// The number of the branch in use, and the highest so far.
    pub(super) branch: u64,
    pub(super) newest_branch: u64,
    /// Whether the newest undo step is one that `amend` may join.
    pub(super) joinable: bool,
    /// The work that a replay from the last keyframe would take, in cells of the tile engine.
    pub(super) effort: u128,
    pub(super) revision: u64,
    pub(super) interventions: u64,
}

impl Timeline {
    /// Starts a run at the simulation's board and generation.
    pub fn new(simulation: Simulation) -> Self {
        let run = Run::new(Keyframe::of(&simulation));
        Self::with_run(simulation, run)
    }

    /// Starts a run at the scene's generation, with its details and its script's pastes.
    pub fn from_scene(scene: &Scene, options: Options) -> Result<Self, Limit> {
        let timeline = Self::new(Simulation::from_scene(scene, options)?);
        Ok(Self { details: Details::of(scene).into(), ..timeline })
    }

    pub(super) fn with_run(simulation: Simulation, run: Run) -> Self {
        Self {
            run,
            simulation,
            details: Arc::default(),
            undo: Stack::default(),
            redo: Stack::default(),
            is_redo_closed: false,
            branch: 0,
            newest_branch: 0,
            joinable: false,
            effort: 0,
            revision: 0,
            interventions: 0,
        }
    }

    /// The board as it is now.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The current generation.
    pub fn generation(&self) -> u128 {
        self.simulation.generation()
    }

    /// The live cells.
    pub fn pattern(&self) -> Pattern {
        self.simulation.pattern()
    }

    /// Changes the engine or its limits, which changes no cell and is no undo step.
    pub fn set_options(&mut self, options: Options) -> Result<(), Limit> {
        self.simulation.set_options(options)?;
        self.trim();
        Ok(())
    }

    /// The details, with the board, rule and generation as they are now.
    pub fn scene(&self) -> Scene {
        self.details.scene(self.pattern(), self.simulation.rule().clone(), self.generation())
    }

    /// The scene's name, author and so on. Once they change, this is another `Arc`.
    pub fn details(&self) -> &Arc<Details> {
        &self.details
    }

    /// The details, to change. That is no undo step.
    pub fn details_mut(&mut self) -> &mut Details {
        Arc::make_mut(&mut self.details)
    }

    /// From the run's first generation to the furthest reached.
    pub fn span(&self) -> RangeInclusive<u128> {
        self.run.origin.generation..=self.run.furthest
    }

    /// The generations after the first at which the cells or the rule were changed, in order.
    pub fn marks(&self) -> impl Iterator<Item = u128> + '_ {
        self.run.record.edits.iter().map(|edit| edit.generation)
    }

    /// Up to 512 populations from across the span, in order.
    pub fn populations(&self) -> &[Sample] {
        &self.run.record.samples
    }

    /// A number that changes whenever the cells may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A number that changes whenever anything but the rule has moved the board: an edit that is
    /// made, undone, replayed or jumped over.
    pub fn interventions(&self) -> u64 {
        self.interventions
    }

    /// The number of the branch in use. Each undo step begins a branch with a higher number than
    /// any before, and undo and redo bring the old numbers back.
    pub fn branch(&self) -> u64 {
        self.branch
    }

    /// The lowest number that undo can bring back.
    pub fn oldest_branch(&self) -> u64 {
        self.undo.first().map_or(self.branch, |step| step.branch)
    }

    /// The generations that have a keyframe, after the first.
    pub fn keyframes(&self) -> impl Iterator<Item = u128> + '_ {
        self.run.record.keyframes.iter().map(|keyframe| keyframe.generation)
    }

    /// The memory of the history, without the engine's. Some shared parts count more than once.
    pub fn memory_bytes(&self) -> usize {
        self.run.origin.bytes + self.run.record.bytes() + self.undo.bytes() + self.redo.bytes()
    }

    pub(super) fn limit_bytes(&self) -> usize {
        let bytes = self.simulation.options().memory_mib.saturating_mul(1 << 20);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    /// Fits the history in a quarter of the memory limit, or as little as a sixteenth when the
    /// engine needs the rest. Half is for keyframes and half for undo.
    pub(super) fn trim(&mut self) {
        let limit = self.limit_bytes();
        let spare = limit.saturating_sub(self.simulation.memory_bytes());
        let half = spare.clamp(limit / 16, limit / 4) / 2;
        self.run.thin_keyframes(self.generation(), half);
        if self.is_redo_closed && self.redo.bytes() + self.undo.bytes() > half {
            self.redo = Stack::default();
        }
        self.redo.trim(half);
        self.undo.trim(half.saturating_sub(self.redo.bytes()));
    }
}
