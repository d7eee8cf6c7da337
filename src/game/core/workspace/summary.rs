//! What can be known about a board without holding it.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_engine::timeline::{Sample, Timeline};
use vivarium_engine::{EngineKind, Options, Rule, Scene, Statistics};

/// A state of the board on show. Two are equal only if the cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Counts the boards that have been put on show.
    board: u64,
    /// Counts the edits that were made, undone, replayed or jumped over.
    course: u64,
    cells: u64,
}

impl Revision {
    pub(super) fn of(timeline: &Timeline, board: u64) -> Self {
        Self { board, course: timeline.interventions(), cells: timeline.revision() }
    }

    /// Whether no other board has taken this one's place between the two.
    pub fn is_same_board(self, other: Self) -> bool {
        self.board == other.board
    }

    /// Whether the rule alone leads from one to the other.
    pub fn is_same_course(self, other: Self) -> bool {
        (self.board, self.course) == (other.board, other.course)
    }
}

/// The board on show, as the panels see it. It is published once a frame.
#[derive(Resource, Clone, Default)]
pub struct Summary {
    pub revision: Revision,
    pub statistics: Statistics,
    pub rule: Rule,
    /// The scene's name, author and so on. Its pattern, rule and generation mean nothing.
    pub details: Arc<Scene>,
    /// The run's first generation, and the furthest that it has reached.
    pub span: (u128, u128),
    /// The generations at which the cells or the rule were changed.
    pub marks: Vec<u128>,
    pub populations: Vec<Sample>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub options: Options,
    pub engine_at_work: EngineKind,
}

impl Summary {
    pub(super) fn of(timeline: &mut Timeline, board: u64) -> Self {
        let statistics = timeline.simulation_mut().statistics();
        let simulation = timeline.simulation();
        Self {
            revision: Revision::of(timeline, board),
            statistics,
            rule: simulation.rule().clone(),
            details: timeline.shared_details().clone(),
            span: timeline.span().into_inner(),
            marks: timeline.marks().collect(),
            populations: timeline.populations().to_vec(),
            can_undo: timeline.can_undo(),
            can_redo: timeline.can_redo(),
            options: simulation.options().clone(),
            engine_at_work: simulation.engine_at_work(),
        }
    }

    pub fn generation(&self) -> u128 {
        self.statistics.generation
    }
}
